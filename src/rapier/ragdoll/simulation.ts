import { Quaternion, Vector3 } from 'three'
import { removerOf } from '../physics'
import type { MovingFrame } from './body-motion'
import { HeldPose, type Placement } from './held-pose'
import { makeBodies, type Anatomy, type Body } from './make-bodies'
import { pullBody } from './pull-body'
import type { RagdollSettings } from './ragdoll-options'
import type { RagdollStep } from './ragdoll-step'
import { Stillness } from './stillness'

/** A step's inputs. `ahead` is how long after the last recorded frame the step ends. */
export interface StepInputs {
  drive: number
  pin: number
  delta: number
  ahead: number
}

/** It is at rest once no body has strayed by this share of its size, or by this angle, for this many seconds. */
const RESTING = { distance: 0.004, angle: 0.04, seconds: 0.35 }
/** Rapier has no rolling friction, so a body that only rocks where it lies is damped. */
const ROCKING = { distance: 0.12, angle: 1, seconds: 0.4, damping: 15 }
/** The share a second by which fingers and toes take up the animation, or leave it. */
const FREEING = 5

const place = new Vector3()
const rotation = new Quaternion()

/** A ragdoll's bodies, from when it goes limp until it blends back. */
export class Simulation {
  readonly bodies: readonly Body[]
  readonly pose: HeldPose
  /** Takes the bodies out of the world. */
  readonly remove: () => void
  readonly #anatomy: Anatomy
  readonly #animated: readonly MovingFrame[]
  /** Where physics has each body's bone in the world. */
  readonly #places: readonly Placement[]
  readonly #resting: Stillness
  readonly #rocking: Stillness
  #pin = 0
  #damping = 0

  constructor(anatomy: Anatomy, limp: readonly number[], step: RagdollStep, settings: RagdollSettings) {
    const { character, plans, physics } = anatomy
    const { frames, size } = step.shown
    const places = frames.map((each) => ({
      position: each.position.clone(),
      rotation: each.rotation.clone(),
    }))
    this.#anatomy = anatomy
    this.#animated = step.animated.frames
    this.#places = places
    this.#resting = new Stillness(places, RESTING.distance * size, RESTING.angle)
    this.#rocking = new Stillness(places, ROCKING.distance * size, ROCKING.angle)
    this.bodies = makeBodies(anatomy, limp, step.shown, settings)
    this.remove = removerOf(
      physics,
      this.bodies.map(({ rigidBody }) => rigidBody),
    )
    this.pose = new HeldPose(character.rig, plans, limp, step.locals, places)
  }

  get isAtRest(): boolean {
    return this.#resting.seconds >= RESTING.seconds
  }

  /** Whether the hips are limp too, so that it may lie anywhere. */
  get isWhole(): boolean {
    return this.bodies[0].isLimp
  }

  beforeStep(inputs: StepInputs): void {
    const { plans } = this.#anatomy
    const animated = this.#animated
    const isRocking = this.#rocking.seconds > ROCKING.seconds && inputs.drive + inputs.pin === 0
    const damping = isRocking ? ROCKING.damping : 0
    for (let i = 0; i < plans.length; i++) {
      const { rigidBody, isLimp, turn, joint } = this.bodies[i]
      if (!isLimp) {
        animated[i].predict(inputs, place, rotation)
        rigidBody.setNextKinematicTranslation(place)
        rigidBody.setNextKinematicRotation(rotation.multiply(turn))
        continue
      }
      if (joint) rotation.copy(animated[plans[i].parent].rotation).invert().multiply(animated[i].rotation)
      if (joint?.prepare(rotation, inputs)) this.#resting.seconds = 0
      if (damping !== this.#damping) rigidBody.setAngularDamping(damping)
      if (inputs.pin !== this.#pin) rigidBody.setGravityScale(1 - inputs.pin, true)
      if (inputs.pin > 0) pullBody(this.bodies[i], this.#places[i], animated[i], inputs)
    }
    this.#pin = inputs.pin
    this.#damping = damping
  }

  /** Something has hit it, so it is not at rest, however little it moves. */
  disturb(): void {
    this.#resting.seconds = this.#rocking.seconds = 0
  }

  /** Returns whether the pose has changed. */
  afterStep(inputs: StepInputs): boolean {
    const { bodies, pose, isAtRest } = this
    const { delta, drive, pin } = inputs
    const lack = Math.max(drive, pin) - pose.freedom
    pose.freedom += Math.max(-FREEING * delta, Math.min(FREEING * delta, lack))
    let isAsleep = isAtRest
    for (let i = 0; i < bodies.length && isAsleep; i++) isAsleep = bodies[i].rigidBody.isSleeping()
    if (isAsleep) return lack !== 0

    for (let i = 0; i < bodies.length; i++) {
      const { rigidBody, turnBack } = bodies[i]
      const { x, y, z, w } = rigidBody.rotation()
      this.#places[i].position.copy(rigidBody.translation())
      this.#places[i].rotation.set(x, y, z, w).multiply(turnBack).normalize()
    }
    this.#resting.advance(inputs)
    this.#rocking.advance(inputs)
    pose.follow(this.#places)
    if (this.isAtRest && !isAtRest && drive + pin === 0) this.#sleep()
    return true
  }

  /** Rapier would wait two seconds more, and for ever if a joint trembles. */
  #sleep(): void {
    for (const { rigidBody, isLimp } of this.bodies) if (isLimp) rigidBody.sleep()
    this.pose.follow(this.#places)
  }
}
