import type { RapierRigidBody } from '@react-three/rapier'
import type { Quaternion, Vector3 } from 'three'
import type { Physics } from '../physics'

const NONE = { x: 0, y: 0, z: 0 }

/** Has a kinematic body travel to a place during the next step, so that it pushes and pulls on the way. */
export function travelTo(
  { rapier }: Physics,
  body: RapierRigidBody,
  position: Vector3,
  rotation: Quaternion,
): void {
  const { KinematicPositionBased } = rapier.RigidBodyType
  if (body.bodyType() !== KinematicPositionBased) body.setBodyType(KinematicPositionBased, true)
  body.setNextKinematicTranslation(position)
  body.setNextKinematicRotation(rotation)
}

/** A body that goes by positions gets a speed from their rounding, and would keep a demand canvas awake for ever. */
export function putToSleep({ rapier }: Physics, body: RapierRigidBody): void {
  if (body.bodyType() === rapier.RigidBodyType.KinematicPositionBased) {
    body.setBodyType(rapier.RigidBodyType.KinematicVelocityBased, false)
    body.setLinvel(NONE, false)
    body.setAngvel(NONE, false)
  }
  if (!body.isSleeping()) body.sleep()
}
