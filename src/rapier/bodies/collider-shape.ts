import type { RapierContext } from '@react-three/rapier'
import { Box3, Quaternion, Vector3 } from 'three'
import type { Physics } from '../physics'
import type { BodyPlan } from './plan-bodies'

const Y = new Vector3(0, 1, 0)
const AXES = [new Vector3(1, 0, 0), Y, new Vector3(0, 0, 1)]

type ColliderDesc = InstanceType<RapierContext['rapier']['ColliderDesc']>

/** The box round a body, along its bone's axes and in the world's units. */
export function boxOf({ points, radius }: BodyPlan, scale: Vector3): Box3 {
  const box = new Box3().setFromPoints(points.map((point) => point.clone().multiply(scale)))
  return box.expandByScalar(radius * Math.abs(scale.x))
}

/** A body's collider for a bone of this scale. `turn` takes the bone's axes to those of the rigid body. */
export function describeCollider(
  { ColliderDesc }: Physics['rapier'],
  plan: BodyPlan,
  scale: Vector3,
  turn = new Quaternion(),
): ColliderDesc {
  const points = plan.points.map((point) => point.clone().multiply(scale).applyQuaternion(turn))
  const middle = points.reduce((sum, point) => sum.addScaledVector(point, 1 / points.length), new Vector3())
  if (plan.radius > 0) {
    const line = points[1].sub(points[0])
    return ColliderDesc.capsule(line.length() / 2, plan.radius * Math.abs(scale.x))
      .setTranslation(middle.x, middle.y, middle.z)
      .setRotation(new Quaternion().setFromUnitVectors(Y, line.lengthSq() > 0 ? line.normalize() : Y))
  }
  // Rapier refuses a flat hull, such as a wing's.
  const thickness = Math.max(1e-3, 0.05 * boxOf(plan, scale).getSize(new Vector3()).length())
  for (const axis of AXES)
    for (const way of [-1, 1]) points.push(middle.clone().addScaledVector(axis, way * thickness))
  return ColliderDesc.convexHull(Float32Array.from(points.flatMap((point) => point.toArray())))!
}
