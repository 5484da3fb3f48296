import { useBeforePhysicsStep } from '@react-three/rapier'
import { useEffect, useLayoutEffect, useRef } from 'react'
import type { Input } from '../../core/time/input'
import { useCanvasStage, usePerformer } from '../../react/binding/scope'
import { useContent } from '../../react/binding/use-content'
import { enlist } from '../../react/store'
import { completeThree } from '../../three/complete'
import type { BodyOptions } from '../bodies/body-options'
import { planBodies } from '../bodies/plan-bodies'
import { addLateStep } from '../late-steps'
import { refuseCrowd, usePhysics } from '../physics'
import { HitBoxSet, type Hit } from './hit-box-set'

export type { Hit }

completeThree()

/** The props of {@link HitBoxes}. */
export interface HitBoxesProps<BoneName extends string = string> extends BodyOptions<NoInfer<BoneName>> {
  /** Whether they are there: a boolean, a ref or a getter. What is inside one as it appears hits it. Default true. */
  enabled?: Input<boolean>
  /** With `false` they are solid, and push dynamic bodies away. Default true. */
  sensor?: boolean
  /** Called when a dynamic or kinematic collider, other than the character's own, begins to touch one. */
  onHit?: (hit: Hit) => void
}

/**
 * Colliders that follow the enclosing character's bones in the same frame, shaped like its skin.
 *
 * @example
 * <HitBoxes onHit={({ humanBone }) => hurt(humanBone === 'head' ? 50 : 10)} />
 */
export function HitBoxes<BoneName extends string = string>(props: HitBoxesProps<BoneName>): null {
  const { bones, overrides, collisionGroups, enabled = true, sensor = true, onHit } = props
  const host = usePerformer('HitBoxes')
  const stage = useCanvasStage('HitBoxes')
  const { rapier, world, rigidBodyStates, colliderEvents } = usePhysics('HitBoxes')
  const shape = useContent({ bones, overrides, collisionGroups, sensor })
  const boxes = useRef<HitBoxSet>(null)
  const settings = useRef({ enabled, onHit })

  useLayoutEffect(() => void Object.assign(settings.current, { enabled, onHit }))
  useEffect(() => stage.canvas.getState().invalidate(), [stage, shape, enabled])
  useEffect(
    () =>
      host.use((character) => {
        refuseCrowd('HitBoxes', character)
        const physics = { rapier, world, rigidBodyStates, colliderEvents }
        const made = new HitBoxSet(physics, character, planBodies(character.model, shape), shape)
        const stop = addLateStep(stage, 'follow', () => made.endFrame())
        const unlist = enlist('hitBoxes', made)
        made.settings = settings.current
        boxes.current = made
        return () => {
          stop()
          unlist()
          made.dispose()
          boxes.current = null
        }
      }),
    [host, stage, shape, rapier, world, rigidBodyStates, colliderEvents],
  )
  useBeforePhysicsStep(() => boxes.current?.beforeStep())
  return null
}
