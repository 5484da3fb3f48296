import type { RapierRigidBody } from '@react-three/rapier'
import type { Object3D } from 'three'
import type { Physics } from '../physics'

/** The bodies of the `<RigidBody>` elements round an object, such as a character controller's capsule. */
export function carriersOf({ rigidBodyStates }: Physics, object: Object3D): RapierRigidBody[] {
  const above = new Set<Object3D>()
  object.traverseAncestors((each) => above.add(each))
  return [...rigidBodyStates.values()].filter((each) => above.has(each.object)).map((each) => each.rigidBody)
}

export type Joint = ReturnType<Physics['world']['createImpulseJoint']>

const ORIGIN = { x: 0, y: 0, z: 0 }

/** Lets two bodies pass through each other, by a joint that holds nothing. Collision groups stay the program's. */
export function ignoreContacts({ world, rapier }: Physics, a: RapierRigidBody, b: RapierRigidBody): Joint {
  const data = rapier.JointData.generic(ORIGIN, ORIGIN, { x: 1, y: 0, z: 0 }, 0 as never)
  const joint = world.createImpulseJoint(data, a, b, false)
  joint.setContactsEnabled(false)
  return joint
}
