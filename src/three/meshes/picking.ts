import { Mesh, type BufferGeometry, type Intersection, type Ray, type Raycaster } from 'three'

/** What a mesh is posed from. Without a palette it is rigid. */
export interface Shape {
  geometry: BufferGeometry
  palette?: { address: number }
}

/** Adds a ray's hits on a mesh. `ray` is in the mesh's space. */
export type Intersect = (
  mesh: Mesh,
  raycaster: Raycaster,
  hits: Intersection[],
  ray: Ray,
  shape: Shape,
) => void

/** The step of three's `Mesh.raycast` that tests each triangle in the draw range. */
export const intersectAll = (mesh: Mesh, raycaster: Raycaster, hits: Intersection[], ray: Ray): void =>
  Reflect.get(Mesh.prototype, '_computeIntersections').call(mesh, raycaster, hits, ray)
