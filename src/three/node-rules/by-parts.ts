import type { PoseStep } from '../../core/modifiers/modifier'
import type { Workspace } from '../../core/posing/workspace'
import { BONE_FLOATS } from '../../core/rig/rig'
import { heap } from '../../kernel/heap'
import type { PartOwner } from '../meshes/part'

// The sums are written out because gl-matrix, once it has met several kinds of array, boxes its numbers.

/** A bone's position (3), quaternion (4) and scale (3): local at first, then in model space. */
const own = /* @__PURE__ */ new Float64Array(BONE_FLOATS)

/** Puts `own` under the parent whose parts lie at `at` in `derived`, and whose matrix lies at `matrix`. */
function inherit(derived: Float64Array, at: number, matrix: number): void {
  const { f32 } = heap
  const px = own[0]
  const py = own[1]
  const pz = own[2]
  for (let c = 0, row = matrix; c < 3; c++, row++) {
    own[c] = f32[row] * px + f32[row + 4] * py + f32[row + 8] * pz + f32[row + 12]
    own[7 + c] *= derived[at + 7 + c]
  }
  const x = own[3]
  const y = own[4]
  const z = own[5]
  const w = own[6]
  own[3] = derived[at + 6] * x + derived[at + 3] * w + derived[at + 4] * z - derived[at + 5] * y
  own[4] = derived[at + 6] * y + derived[at + 4] * w + derived[at + 5] * x - derived[at + 3] * z
  own[5] = derived[at + 6] * z + derived[at + 5] * w + derived[at + 3] * y - derived[at + 4] * x
  own[6] = derived[at + 6] * w - derived[at + 3] * x - derived[at + 4] * y - derived[at + 5] * z
}

/** Writes `own` as a matrix, whose last row is already in place. */
function compose(matrix: number): void {
  const { f32 } = heap
  const w = own[6]
  const twice = 2 / (own[3] * own[3] + own[4] * own[4] + own[5] * own[5] + w * w || 1)
  for (let axis = 0; axis < 3; axis++) {
    const next = (axis + 1) % 3
    const last = (axis + 2) % 3
    const a = own[3 + axis]
    const b = own[3 + next]
    const c = own[3 + last]
    const column = matrix + axis * 4
    f32[column + axis] = (1 - twice * (b * b + c * c)) * own[7 + axis]
    f32[column + next] = twice * (a * b + w * c) * own[7 + axis]
    f32[column + last] = twice * (a * c - w * b) * own[7 + axis]
    f32[matrix + 12 + axis] = own[axis]
  }
}

/** Places every bone as Ogre does: rotation and scale go down the hierarchy separately, so nothing shears. */
function placeByParts(workspace: Workspace, derived: Float64Array): void {
  const { order, parents } = workspace.rig
  for (let i = 0; i < order.length; i++) {
    const bone = order[i]
    const parent = parents[bone]
    workspace.readLocal(bone, own)
    if (parent >= 0) inherit(derived, parent * BONE_FLOATS, workspace.modelOf(parent))
    derived.set(own, bone * BONE_FLOATS)
    compose(workspace.modelOf(bone))
  }
}

/**
 * The rules for a hierarchy by parts. The first runs before aim and IK, so that they see where bones are.
 * Those place the bones that they turn by matrices again, so the second runs after them, if there are any.
 */
export function byParts({ character }: PartOwner): PoseStep[] {
  const { workspace } = character
  const derived = workspace.share(byParts, () => new Float64Array(workspace.rig.size * BONE_FLOATS))
  const first: PoseStep = {
    space: 'model',
    order: -Number.MAX_VALUE,
    poll: () => false,
    apply: () => placeByParts(workspace, derived),
  }
  const last: PoseStep = {
    ...first,
    order: Number.MAX_VALUE,
    apply() {
      if (character.modifiers.at(-2) !== first) placeByParts(workspace, derived)
    },
  }
  return [first, last]
}
