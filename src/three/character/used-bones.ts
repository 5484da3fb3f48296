import type { Table, Workspace } from '../../core/posing/workspace'
import type { Rig } from '../../core/rig/rig'
import type { Part } from '../meshes/part'

/** Marks the bones that some parts need. `exact` looks at the weights, rather than take a skin's every joint. */
export function markUsedBones(rig: Rig, parts: readonly Part[], exact: boolean): Uint8Array {
  const used = new Uint8Array(rig.size)
  for (const part of parts) {
    const joints = part.palette?.skin.joints
    const bones = !joints
      ? [part.node]
      : exact
        ? [...part.extents.boxes.keys()].map((joint) => joints[joint])
        : joints
    for (let bone of bones) for (; bone >= 0 && !used[bone]; bone = rig.parents[bone]) used[bone] = 1
  }
  return used
}

/** The bones to place for some parts. Characters that show the same ones share the list. */
export function boneTable(workspace: Workspace, parts: readonly Part[], exact: boolean): Table {
  const { rig } = workspace
  const used = markUsedBones(rig, parts, exact)
  return workspace.share(`bones ${used.join('')}`, () =>
    workspace.listBones(rig.order.filter((bone) => used[bone])),
  )
}
