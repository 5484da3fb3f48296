import { mat4, quat, vec3 } from 'gl-matrix'
import type { Constraint } from '../../core/posing/constraint'
import type { Workspace } from '../../core/posing/workspace'
import { BONE_FLOATS } from '../../core/rig/rig'
import type { Skeleton } from '../../core/skeleton'
import { heap } from '../../kernel/heap'

/** A position, quaternion and scale, with a view of each. */
function makeTransform(): Record<'all' | 'position' | 'quaternion' | 'scale', Float64Array> {
  const all = new Float64Array(BONE_FLOATS)
  return { all, position: all.subarray(0, 3), quaternion: all.subarray(3, 7), scale: all.subarray(7) }
}

const own = /* @__PURE__ */ makeTransform()
const above = /* @__PURE__ */ makeTransform()
const matrix = /* @__PURE__ */ new Float64Array(16)

/** Places every bone as Ogre does: rotation and scale go down the hierarchy separately, so nothing shears. */
function placeByParts(workspace: Workspace, derived: Float64Array): void {
  const { order, parents } = workspace.rig
  for (let i = 0; i < order.length; i++) {
    const bone = order[i]
    workspace.readLocal(bone, own.all)
    quat.normalize(own.quaternion, own.quaternion)
    if (parents[bone] >= 0) {
      for (let c = 0; c < BONE_FLOATS; c++) above.all[c] = derived[parents[bone] * BONE_FLOATS + c]
      vec3.multiply(own.position, above.scale, own.position)
      vec3.transformQuat(own.position, own.position, above.quaternion)
      vec3.add(own.position, own.position, above.position)
      quat.multiply(own.quaternion, above.quaternion, own.quaternion)
      vec3.multiply(own.scale, above.scale, own.scale)
    }
    derived.set(own.all, bone * BONE_FLOATS)
    mat4.fromRotationTranslationScale(matrix, own.quaternion, own.position, own.scale)
    heap.f32.set(matrix, workspace.modelOf(bone))
  }
}

/**
 * The rules for a hierarchy by parts. The first runs before aim and IK, so that they see where bones are.
 * Those place the bones that they turn by matrices again, so the second runs after them, if there are any.
 */
export function byParts(skeleton: Pick<Skeleton, 'workspace' | 'constraints'>): Constraint[] {
  const { workspace } = skeleton
  const derived = workspace.share(byParts, () => new Float64Array(workspace.rig.size * BONE_FLOATS))
  const first: Constraint = {
    space: 'model',
    order: -Number.MAX_VALUE,
    tick: () => false,
    apply: () => placeByParts(workspace, derived),
  }
  const last: Constraint = {
    ...first,
    order: Number.MAX_VALUE,
    apply() {
      if (skeleton.constraints.at(-2) !== first) placeByParts(workspace, derived)
    },
  }
  return [first, last]
}
