import type { Mesh, Object3D } from 'three'

/** A mesh that is drawn once, as a whole. Instanced and batched ones place their own copies, and are left to three. */
export const isPlainMesh = (object: Object3D): object is Mesh =>
  'isMesh' in object && !('isInstancedMesh' in object || 'isBatchedMesh' in object)

/** A plain mesh with something to draw. */
export const isDrawable = (object: Object3D): object is Mesh =>
  isPlainMesh(object) && object.geometry.hasAttribute('position')
