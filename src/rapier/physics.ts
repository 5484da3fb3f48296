import { useRapier, type RapierContext } from '@react-three/rapier'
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
