import { AttachedBindMode, type Bone, type Object3D, type Skeleton, type SkinnedMesh } from 'three'

/**
 * Makes three's clone of a character's root stand by itself, in the pose that it was taken in: its skinned meshes
 * go onto its own bones, and what the pose placed keeps that place as a position, a rotation and a scale.
 */
export function standAlone(root: Object3D, copy: Object3D, palettes: readonly object[]): void {
  const copies = new Map<Object3D, Object3D>()
  const pair = (from: Object3D, to: Object3D): void => {
    copies.set(from, to)
    to.children.forEach((child, i) => from.children[i] && pair(from.children[i], child))
  }
  pair(root, copy)
  const skeletons = new Map<object, Skeleton>()
  for (const [from, to] of copies) {
    if (Object.hasOwn(from, 'updateMatrix')) to.matrix.decompose(to.position, to.quaternion, to.scale)
    if (!from.matrixWorldAutoUpdate) to.matrixAutoUpdate = to.matrixWorldAutoUpdate = true
    const { skeleton } = from as SkinnedMesh
    if (!palettes.includes(skeleton)) continue
    const bones = skeleton.bones.map((bone) => (copies.get(bone) as Bone) ?? bone)
    if (!skeletons.has(skeleton)) skeletons.set(skeleton, Object.assign(skeleton.clone(), { bones }))
    const rebound = { skeleton: skeletons.get(skeleton), bindMode: AttachedBindMode }
    Object.assign(to, rebound, { boundingBox: null, boundingSphere: null })
  }
  copy.updateMatrixWorld(true)
}
