import { useRapier, type RapierContext, type RapierRigidBody } from '@react-three/rapier'
import type { Object3D } from 'three'
import { SinewError } from '../core/errors'
import { missingParent } from '../react/binding/scope'
import type { Character } from '../three/character/character'

/** What a `<Physics>` shares. These members stay the same for as long as it is mounted. */
export type Physics = Pick<RapierContext, 'rapier' | 'world' | 'rigidBodyStates' | 'colliderEvents'>

export function usePhysics(component: string): Physics {
  try {
    return useRapier()
  } catch {
    throw missingParent(component, '<Physics>')
  }
}

export function refuseCrowd(component: string, character: Character): void {
  const way = 'Use a <Skeleton> for each character, and a <Batch> to draw them together'
  if (character.instanceSet) throw new SinewError('unsupported', `<${component}> is in a <Crowd>. ${way}.`)
}

/** The bodies of the `<RigidBody>` elements round an object, such as a character controller's capsule. */
export function carriersOf({ rigidBodyStates }: Physics, object: Object3D): RapierRigidBody[] {
  const above = new Set<Object3D>()
  object.traverseAncestors((each) => above.add(each))
  return [...rigidBodyStates.values()].filter((each) => above.has(each.object)).map((each) => each.rigidBody)
}

/** Returns what removes bodies that were just made, with their colliders and joints, if their world is still there. */
export function removerOf({ world }: Physics, made: readonly RapierRigidBody[]): () => void {
  // `<Physics>` frees its world before its children clean up, and makes a new one if it is so much as looked at.
  const { bodies } = world
  return () => {
    if (!bodies.raw || world.bodies !== bodies) return
    for (const body of made) if (body.isValid()) world.removeRigidBody(body)
  }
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

/** For each character that has a ragdoll, whether that is in the world or about to be. */
export const ragdolls = /* @__PURE__ */ new WeakMap<Character, { readonly isActive: boolean }>()
