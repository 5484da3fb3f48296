import type { Claim } from '../../core/memory/shared-memory'
import type { Table, Workspace } from '../../core/posing/workspace'
import type { Rig } from '../../core/rig/rig'
import type { Part } from '../meshes/part'

/** Marks some bones, and all those above them. */
export function withAncestors(rig: Rig, bones: readonly number[]): Uint8Array {
  const marked = new Uint8Array(rig.size)
  for (let bone of bones) for (; bone >= 0 && !marked[bone]; bone = rig.parents[bone]) marked[bone] = 1
  return marked
}

/** Marks the bones that some parts need, and `others`. `exact` looks at the weights, rather than take a skin's every joint. */
export function markUsedBones(
  rig: Rig,
  parts: readonly Part[],
  exact: boolean,
  others: readonly number[] = [],
): Uint8Array {
  const bones = parts.flatMap((part) => {
    const joints = part.palette?.skin.joints
    if (!joints) return part.node
    return exact ? Array.from(part.extents.boxes.keys(), (joint) => joints[joint]) : [...joints]
  })
  return withAncestors(rig, bones.concat(others))
}

/** The table of the bones that `mark` marks, in place of the one that `user` had. Those who give one key share it. */
export function boneTable(workspace: Workspace, key: string, mark: () => Uint8Array, user: object): Table {
  const list = (claim: Claim): Table => {
    const marked = mark()
    const bones = workspace.rig.order.filter((bone) => marked[bone])
    return workspace.listBones(bones, claim)
  }
  workspace.leave(user)
  return workspace.share(`bones for ${key}`, list, user)
}
