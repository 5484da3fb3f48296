import { Bone, Matrix4, type Object3D, type Skeleton, type SkinnedMesh } from 'three'
import type { Rig } from '../../core/rig/rig'

/** The joints that some meshes are bound to. A character has one palette for each skin. */
export interface Skin {
  /** Bones of the rig; -1 for a missing one, which counts as the identity. */
  joints: Int32Array
  /** 16 numbers for each joint, from the mesh's space to the joint's. */
  inverseBinds: Float64Array
  /** Stand-ins for `skeleton.bones`, whose length and names renderers and tools read. They are in no scene. */
  bones: Bone[]
}

export function makeSkin(rig: Rig, joints: Int32Array, inverseBinds: Float64Array): Skin {
  const bones = Array.from(joints, (joint) => Object.assign(new Bone(), { name: rig.names[joint] ?? '' }))
  return { joints, inverseBinds, bones }
}

/** One joint whose inverse bind matrix is the identity, so that it gets its bone's own matrix. */
export const rigidSkin = (bone: number): Skin => ({
  joints: Int32Array.of(bone),
  inverseBinds: Float64Array.from(new Matrix4().elements),
  bones: [],
})

/** What says how a mesh is bound. */
export type Bound = Pick<SkinnedMesh, 'name' | 'skeleton' | 'bindMatrix'>

/** A mesh's joints, and its inverse bind matrices with its own bind matrix folded in. */
export function readJoints(mesh: Bound, indexOf: (bone: Object3D) => number): Omit<Skin, 'bones'> {
  const { bones, inverses = mesh.skeleton.boneInverses } = mesh.skeleton as Skeleton & {
    inverses?: Matrix4[]
  }
  const joints = Int32Array.from(bones, (bone) => (bone ? indexOf(bone) : -1))
  const inverseBinds = new Float64Array(bones.length * 16)
  const matrix = new Matrix4()
  for (let i = 0; i < bones.length; i++) {
    inverseBinds.set(matrix.multiplyMatrices(inverses[i] ?? new Matrix4(), mesh.bindMatrix).elements, i * 16)
  }
  return { joints, inverseBinds }
}

export function isSameSkin(a: Omit<Skin, 'bones'>, b: Omit<Skin, 'bones'>): boolean {
  const same = (x: Int32Array | Float64Array, y: ArrayLike<number>): boolean =>
    x.length === y.length && x.every((value, i) => value === y[i])
  return same(a.joints, b.joints) && same(a.inverseBinds, b.inverseBinds)
}

export function isSkinned(object: Object3D): object is SkinnedMesh {
  const { isSkinnedMesh, skeleton, geometry } = object as SkinnedMesh
  return (
    isSkinnedMesh &&
    skeleton?.bones.length > 0 &&
    geometry.hasAttribute('skinIndex') &&
    geometry.hasAttribute('skinWeight')
  )
}
