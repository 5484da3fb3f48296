import { mat4 } from 'gl-matrix'
import type { Hierarchy } from './hierarchy'

/** A skin as its file has it. */
export interface SkinBinding {
  /** Bones of the rig; -1 for a missing one. */
  joints: Int32Array
  /** 16 numbers for each joint, from the mesh's space to the joint's. */
  inverseBinds: Float64Array
  /** The node of a mesh that has it. */
  node: number
}

/** Chooses the matrix from a skin's space to the model's. `anchor` keeps joint `top` where it rests. */
export type SpaceChoice = (anchor: mat4, skin: SkinBinding, top: number) => mat4

export const matrixAt = (matrices: Float64Array, index: number): Float64Array =>
  matrices.subarray(index * 16, index * 16 + 16)
const product = (a: mat4, b: mat4): number[] => mat4.multiply([], a, b) as number[]
export const inverseOf = (matrix: mat4): mat4 => mat4.invert([], matrix) ?? mat4.create()

/**
 * Inverse bind matrices for the whole rig. A skin's start from its mesh's space, which may be any size and way up,
 * so they are moved to model space: by default, by keeping the skin's topmost joint where it rests.
 */
export function modelSpaceInverses(
  rig: Pick<Hierarchy, 'order' | 'parents'> & { restMatrices: Float64Array },
  skins: readonly SkinBinding[],
  choose?: SpaceChoice,
): number[][] {
  const inverses: number[][] = []
  const places = new Map(Array.from(rig.order, (bone, place) => [bone, place]))
  const restOf = (bone: number): Float64Array => matrixAt(rig.restMatrices, bone)
  for (const skin of skins) {
    const { joints, inverseBinds } = skin
    const place = (i: number): number => places.get(joints[i]) ?? Infinity
    const top = joints.reduce((best, _, i) => (place(i) < place(best) ? i : best), 0)
    if (joints[top] < 0) continue
    const anchor = product(restOf(joints[top]), matrixAt(inverseBinds, top))
    const toMesh = inverseOf(choose?.(anchor, skin, joints[top]) ?? anchor)
    joints.forEach(
      (joint, i) => joint >= 0 && (inverses[joint] ??= product(matrixAt(inverseBinds, i), toMesh)),
    )
  }
  // A node that no skin binds keeps its rest transform under its parent.
  for (const bone of rig.order) {
    const parent = rig.parents[bone]
    const above = parent < 0 ? mat4.create() : product(restOf(parent), inverses[parent])
    inverses[bone] ??= product(inverseOf(restOf(bone)), above)
  }
  return inverses
}
