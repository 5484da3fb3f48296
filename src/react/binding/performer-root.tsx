import type { ThreeElements } from '@react-three/fiber'
import { useEffect, useLayoutEffect, type ReactElement } from 'react'
import type { Character } from '../../three/character/character'
import type { CharacterObject } from '../../three/character/character-object'
import { enlist } from '../store'
import type { Host } from './host'
import { ScopeProvider, useScope, type Scope } from './scope'

interface PerformerRootProps extends Omit<ThreeElements['group'], 'ref' | 'args'> {
  object: CharacterObject
  host: Host<Character>
}

/** One that another carries does not play on the other's controller or layer. */
const CARRIED: Scope = { controller: undefined, layer: undefined, poses: undefined, enrol: undefined }

/** Puts a character's or crowd's root in the scene, keeps it alive, and declares it to the children. */
export function PerformerRoot({ host, children, ...primitiveProps }: PerformerRootProps): ReactElement {
  const { castShadow, receiveShadow } = primitiveProps
  const { performer, clock } = useScope()
  useLayoutEffect(
    () =>
      host.use((character) => {
        character.clock = clock
        character.renderer.setShadows(castShadow, receiveShadow)
      }),
    [host, clock, castShadow, receiveShadow],
  )
  // Suspending again removes layout effects only. This keeps the performer, and what its ref was told, alive.
  useEffect(() => host.use((performer) => performer.instanceSet && enlist('crowds', performer)), [host])
  return (
    <primitive {...primitiveProps}>
      <ScopeProvider performer={host} {...(performer && CARRIED)}>
        {children}
      </ScopeProvider>
    </primitive>
  )
}
