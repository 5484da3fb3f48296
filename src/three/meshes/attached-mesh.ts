import { AttachedBindMode, Matrix4, type Object3D, type SkinnedMesh } from 'three'

/**
 * Has a mesh drawn at its character wherever the mesh itself stands, as three's attached binding does. three's own
 * inverse expects a palette in world space; this one goes from model space to the mesh's.
 */
export function attachToRoot(mesh: SkinnedMesh, root: Object3D): void {
  const matrix = new Matrix4()
  Object.defineProperty(mesh, 'bindMatrixInverse', {
    get: () => matrix.copy(mesh.matrixWorld).invert().multiply(root.matrixWorld),
    set() {},
    configurable: true,
  })
  mesh.bindMode = AttachedBindMode
}
