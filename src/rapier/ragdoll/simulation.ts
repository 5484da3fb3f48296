import { Quaternion, Vector3 } from 'three'
import { removerOf } from '../physics'
import { turnBetween, type MovingFrame } from './body-motion'
import { HeldPose, type Placement } from './held-pose'
import { makeBodies, type Anatomy, type Body } from './make-bodies'
import type { RagdollSettings } from './ragdoll-options'
import type { RagdollStep } from './ragdoll-step'

/** A step's inputs. `ahead` is how long after the last recorded frame the step ends. */
export interface StepInputs {
  drive: number
  pin: number
  delta: number
  ahead: number
}

/** The natural frequency at a pin of 1, in radians a second. */
const PIN = 25
/** It is at rest once no body has strayed by this share of its size, or by this angle, for this many seconds. */
const STILL = { distance: 0.004, angle: 0.04, time: 0.35 }

const [place, error, velocity, arm] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()]
const rotation = new Quaternion()

/** A ragdoll's bodies, from when it goes limp until it blends back. */
export class Simulation {
  readonly bodies: readonly Body[]
  /** Where physics has each body's bone in the world. */
  readonly places: readonly Placement[]
  readonly pose: HeldPose
  /** Takes the bodies out of the world. */
  readonly remove: () => void
  isAtRest = false
  readonly #anatomy: Anatomy
  readonly #animated: readonly MovingFrame[]
  readonly #size: number
  /** Where the bodies were when they last strayed, and how long ago that was. */
  readonly #marks: readonly Placement[]
  #stillFor = 0
  #pin = 0

  constructor(anatomy: Anatomy, limp: readonly number[], step: RagdollStep, settings: RagdollSettings) {
    const { character, plans, physics } = anatomy
    const { frames, size } = step.shown
    const copyFrames = (): Placement[] =>
      frames.map((frame) => ({ position: frame.position.clone(), rotation: frame.rotation.clone() }))
    this.#anatomy = anatomy
    this.#animated = step.animated.frames
    this.#size = size
    this.#marks = copyFrames()
    this.places = copyFrames()
    this.bodies = makeBodies(anatomy, limp, step.shown, settings)
    this.remove = removerOf(
      physics,
      this.bodies.map(({ rigidBody }) => rigidBody),
    )
    this.pose = new HeldPose(character.rig, plans, limp, step.locals)
    for (let i = 0; i < plans.length; i++) {
      const parent = this.places[plans[i].parent] as Placement | undefined
      const { position } = this.pose.now[i]
      position.copy(frames[i].position)
      if (parent) position.sub(parent.position).applyQuaternion(rotation.copy(parent.rotation).invert())
    }
    this.#hold()
    this.#hold()
  }

  beforeStep(inputs: StepInputs): void {
    const { plans } = this.#anatomy
    const animated = this.#animated
    for (let i = 0; i < plans.length; i++) {
      const { rigidBody, isLimp, turn, joint } = this.bodies[i]
      if (!isLimp) {
        animated[i].predict(inputs, place, rotation)
        rigidBody.setNextKinematicTranslation(place)
        rigidBody.setNextKinematicRotation(rotation.multiply(turn))
        continue
      }
      if (joint) rotation.copy(animated[plans[i].parent].rotation).invert().multiply(animated[i].rotation)
      if (joint?.prepare(rotation, inputs)) this.#stillFor = 0
      if (inputs.pin !== this.#pin) rigidBody.setGravityScale(1 - inputs.pin, true)
      if (inputs.pin > 0) this.#pull(i, inputs)
    }
    this.#pin = inputs.pin
  }

  /** Returns whether the pose has changed. */
  afterStep({ delta, drive, pin }: StepInputs): boolean {
    const { bodies, places, pose } = this
    const freedom = pose.freedom
    pose.freedom += Math.max(-5 * delta, Math.min(5 * delta, Math.max(drive, pin) - freedom))
    let isAsleep = this.isAtRest
    for (let i = 0; i < bodies.length && isAsleep; i++) isAsleep = bodies[i].rigidBody.isSleeping()
    if (isAsleep) return freedom !== pose.freedom

    let hasStrayed = false
    for (let i = 0; i < bodies.length; i++) {
      const { rigidBody, turnBack } = bodies[i]
      const { x, y, z, w } = rigidBody.rotation()
      const mark = this.#marks[i]
      places[i].position.copy(rigidBody.translation())
      places[i].rotation.set(x, y, z, w).multiply(turnBack).normalize()
      hasStrayed ||=
        mark.position.distanceTo(places[i].position) > STILL.distance * this.#size ||
        mark.rotation.angleTo(places[i].rotation) > STILL.angle
    }
    for (let i = 0; i < bodies.length && hasStrayed; i++) {
      this.#marks[i].position.copy(places[i].position)
      this.#marks[i].rotation.copy(places[i].rotation)
    }
    this.#stillFor = hasStrayed ? 0 : this.#stillFor + delta
    const wasAtRest = this.isAtRest
    this.isAtRest = this.#stillFor >= STILL.time
    this.#hold()
    if (this.isAtRest && !wasAtRest && drive + pin === 0) this.#sleep()
    return true
  }

  /** Rapier would wait two seconds more, and for ever if a joint trembles. */
  #sleep(): void {
    for (const { rigidBody, isLimp } of this.bodies) if (isLimp) rigidBody.sleep()
    this.#hold()
  }

  /** Passes `places` on to the pose. */
  #hold(): void {
    const { plans } = this.#anatomy
    const { places, pose } = this
    for (let i = 0; i < plans.length; i++) {
      const { parent } = plans[i]
      const now = pose.now[i]
      pose.before[i].position.copy(now.position)
      pose.before[i].rotation.copy(now.rotation)
      now.rotation.copy(places[i].rotation)
      if (parent < 0) now.position.copy(places[i].position)
      else now.rotation.premultiply(rotation.copy(places[parent].rotation).invert())
    }
  }

  /** One implicit step of a critically damped spring, from a body's centre to where the animation has that. */
  #pull(i: number, inputs: StepInputs): void {
    const { rigidBody, center } = this.bodies[i]
    const goal = this.#animated[i]
    const own = this.places[i]
    const { delta } = inputs
    const phase = PIN * inputs.pin * delta
    const share = 1 - 1 / (1 + phase) ** 2
    const rate = phase / (2 + phase) / delta
    // The goal is for the end of the step, and the body is at its start.
    goal.predict(inputs, place, rotation)
    turnBetween(own.rotation, rotation, error).addScaledVector(goal.spin, -delta)
    velocity.copy(rigidBody.angvel()).lerp(error.multiplyScalar(rate).add(goal.spin), share)
    rigidBody.setAngvel(velocity, true)

    place.add(arm.copy(center).applyQuaternion(rotation))
    arm.crossVectors(goal.spin, arm).add(goal.velocity)
    error.copy(center).applyQuaternion(own.rotation).add(own.position)
    error.subVectors(place, error).addScaledVector(arm, -delta)
    velocity.copy(rigidBody.linvel()).lerp(error.multiplyScalar(rate).add(arm), share)
    rigidBody.setLinvel(velocity, true)
  }
}
