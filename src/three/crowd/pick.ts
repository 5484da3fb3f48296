import { Matrix4, Mesh, Ray, type Intersection, type Raycaster } from 'three'
import { heap } from '../../kernel/heap'
import { intersectPatches } from '../meshes/intersect-patches'
import type { CrowdMesh } from './crowd-mesh'
import type { Instances } from './instances'
import type { Submesh } from './submesh'

const ray = /* @__PURE__ */ new Ray()
const matrix = /* @__PURE__ */ new Matrix4()

/** A rigid mesh that tests only the triangles near a ray, as a character's do. */
class Prop extends Mesh {
  _computeIntersections(raycaster: Raycaster, hits: Intersection[], ray: Ray): void {
    intersectPatches(this, raycaster, hits, ray, this)
  }
}

const prop = /* @__PURE__ */ new Prop()

/** Adds the hits on one mesh of every instance, in its exact pose. Each has the instance as its `instanceId`. */
export function pick(
  instances: Instances,
  mesh: CrowdMesh,
  raycaster: Raycaster,
  hits: Intersection[],
): void {
  const { skeleton, object } = instances
  skeleton.refresh()
  ray.copy(raycaster.ray).applyMatrix4(matrix.copy(object.matrixWorld).invert())
  for (let instance = 0; instance < instances.count; instance++) {
    if (!mesh.submesh.isChosenBy(instance) || !ray.intersectsSphere(instances.sphereOf(instance))) continue
    skeleton.evaluate(skeleton.momentOf(instance))
    if (!mesh.submesh.isShownBy(skeleton)) continue
    const first = hits.length
    skeleton.standAt(instance)
    standIn(instances, mesh.submesh).raycast(raycaster, hits)
    for (let i = first; i < hits.length; i++) Object.assign(hits[i], { object: mesh, instanceId: instance })
  }
}

/** A mesh that stands where the instance that was last evaluated has a submesh. */
function standIn({ skeleton }: Instances, { source, part, skin }: Submesh): Mesh {
  if (part) return source
  skeleton.solveForReading()
  prop.geometry = source.geometry
  prop.material = source.material
  prop.morphTargetInfluences = source.morphTargetInfluences
  prop.matrixWorld
    .fromArray(heap.f32, skeleton.workspace.modelOf(skin.joints[0]))
    .premultiply(skeleton.object.matrixWorld)
    .multiply(matrix.fromArray(skin.inverseBinds))
  return prop
}
