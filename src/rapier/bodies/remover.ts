import type { RapierRigidBody } from '@react-three/rapier'
import type { Physics } from '../physics'

/** Returns what removes bodies that were just made, with their colliders and joints, if their world is still there. */
export function removerOf({ world }: Physics, made: readonly RapierRigidBody[]): () => void {
  // `<Physics>` frees its world before its children clean up, and makes a new one if it is so much as looked at.
  const { bodies } = world
  return () => {
    if (!bodies.raw || world.bodies !== bodies) return
    for (const body of made) if (body.isValid()) world.removeRigidBody(body)
  }
}
