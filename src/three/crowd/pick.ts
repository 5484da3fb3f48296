import { Matrix4, Mesh, Ray, type Intersection, type Raycaster } from 'three'
import { heap } from '../../kernel/heap'
import type { CrowdMesh } from './draw/crowd-mesh'
import type { Instances } from './instances'
import type { Piece } from './piece'

const ray = /* @__PURE__ */ new Ray()
const matrix = /* @__PURE__ */ new Matrix4()
const prop = /* @__PURE__ */ new Mesh()

/** Adds the hits on one mesh of every instance, in its exact pose. Each has the instance as its `instanceId`. */
export function pick(
  instances: Instances,
  mesh: CrowdMesh,
  raycaster: Raycaster,
  hits: Intersection[],
): void {
  const { actor, object } = instances
  actor.refresh()
  ray.copy(raycaster.ray).applyMatrix4(matrix.copy(object.matrixWorld).invert())
  for (let instance = 0; instance < instances.count; instance++) {
    if (!ray.intersectsSphere(instances.sphereOf(instance))) continue
    actor.select(instance)
    if (!mesh.piece.isShownBy(actor)) continue
    const first = hits.length
    actor.standAt(instance)
    actor.invalidate()
    standIn(instances, mesh.piece).raycast(raycaster, hits)
    for (let i = first; i < hits.length; i++) Object.assign(hits[i], { object: mesh, instanceId: instance })
  }
  actor.restore()
}

/** A mesh that stands where the selected instance has a piece. */
function standIn({ actor }: Instances, { source, part, skin }: Piece): Mesh {
  if (part) return source
  actor.solveForReading()
  prop.geometry = source.geometry
  prop.material = source.material
  prop.morphTargetInfluences = source.morphTargetInfluences
  prop.matrixWorld
    .fromArray(heap.f32, actor.workspace.modelOf(skin.joints[0]))
    .premultiply(actor.object.matrixWorld)
    .multiply(matrix.fromArray(skin.inverseBinds))
  return prop
}
