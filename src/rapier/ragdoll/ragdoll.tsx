import { useAfterPhysicsStep, useBeforePhysicsStep, type RapierRigidBody } from '@react-three/rapier'
import { useEffect, useImperativeHandle, useLayoutEffect, useRef, type Ref } from 'react'
import type { Triple } from '../../core/constraints/triple'
import type { HumanBone } from '../../core/humanoid/human-bones'
import { useCanvasStage, usePerformer } from '../../react/binding/scope'
import { useContent } from '../../react/binding/use-content'
import { useLayerWarning } from '../../react/components/modifiers/use-built-in'
import type { BodyOptions } from '../bodies/body-options'
import { planBodies } from '../bodies/plan-bodies'
import { addLateStep } from '../late-steps'
import { refuseCrowd, usePhysics } from '../physics'
import { planJoints } from './plan-joints'
import { readSettings, type RagdollOptions } from './ragdoll-options'
import { RagdollRunner } from './ragdoll-runner'

/** What a `<Ragdoll>`'s ref holds. A bone with no body of its own stands for the nearest above it that has one. */
export interface Ragdoll<BoneName extends string = string> {
  /** Whether the belly faces up rather than down, as it was last drawn. */
  readonly faceUp: boolean
  /** Whether it is active and has stopped moving. */
  readonly isAtRest: boolean
  /**
   * Pushes a bone's body at the next step, in newton seconds, at its centre or at a `point`. Both are in world space.
   * It may be called together with what sets `active`.
   */
  applyImpulse(bone: BoneName | HumanBone | number, impulse: Triple, point?: Triple): void
  /** A bone's rigid body, whose origin is the bone's. There is one only while the ragdoll is active, so don't keep it. */
  body(bone: BoneName | HumanBone | number): RapierRigidBody | undefined
}

/** The props of {@link Ragdoll}. */
export interface RagdollProps<BoneName extends string = string>
  extends RagdollOptions<NoInfer<BoneName>>, BodyOptions<NoInfer<BoneName>> {
  /** Receives its handle. */
  ref?: Ref<Ragdoll<BoneName>>
}

/**
 * Hands the enclosing character's bones to Rapier while it is `active`, and then blends back from where it lies.
 *
 * @example
 * <Ragdoll active={isDown} onRest={({ faceUp }) => getUp(faceUp)} />
 */
export function Ragdoll<BoneName extends string = string>(props: RagdollProps<BoneName>): null {
  const { bones, overrides, ref, ...options } = props
  const host = usePerformer('Ragdoll')
  const stage = useCanvasStage('Ragdoll')
  const { rapier, world, rigidBodyStates, colliderEvents } = usePhysics('Ragdoll')
  const shape = useContent({ bones, overrides })
  const only = useContent(options.only)
  const settings = readSettings(options)
  const { active, drive, pin } = settings
  const runner = useRef<RagdollRunner>(null)
  const latest = useRef(settings)
  useLayerWarning('Ragdoll')

  useLayoutEffect(() => {
    latest.current = settings
    // One that is about to be replaced may not have the bones that the settings name.
    if (runner.current?.isFor(host.current, shape)) runner.current.set(settings)
  })
  useEffect(() => stage.canvas.getState().invalidate(), [stage, shape, only, active, drive, pin])
  // Not a layout effect, which Suspense would take down: a fallen character must stay where it is.
  useEffect(
    () =>
      host.use((character) => {
        refuseCrowd('Ragdoll', character)
        const physics = { rapier, world, rigidBodyStates, colliderEvents }
        const plans = planBodies(character.model, shape)
        const joints = planJoints(character.model, plans)
        const made = new RagdollRunner({ physics, character, shape, plans, joints }, latest.current)
        const stop = addLateStep(stage, 'pose', () => made.endFrame())
        runner.current = made
        return () => {
          stop()
          made.dispose()
          runner.current = null
        }
      }),
    [host, stage, shape, rapier, world, rigidBodyStates, colliderEvents],
  )
  useBeforePhysicsStep(() => runner.current?.beforeStep())
  useAfterPhysicsStep(() => runner.current?.afterStep())
  useImperativeHandle(
    ref,
    () => ({
      get faceUp() {
        return runner.current?.faceUp ?? false
      },
      get isAtRest() {
        return runner.current?.isAtRest ?? false
      },
      applyImpulse: (bone, impulse, point) => runner.current?.applyImpulse(bone, impulse, point),
      body: (bone) => runner.current?.body(bone),
    }),
    [],
  )
  return null
}
