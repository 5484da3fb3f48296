import { Quaternion, Vector3 } from 'three'
import { putToSleep, travelTo } from '../bodies/kinematic'
import { removerOf } from '../bodies/remover'
import type { Anatomy } from './anatomy'
import type { BodyMotion } from './body-motion'
import { HeldPose } from './held-pose'
import { makeBodies, type Body } from './make-bodies'
import { clonePlacement, type Placement } from './placement'
import { pullBody } from './pull-body'
import type { RagdollSettings } from './ragdoll-options'
import type { RagdollStep } from './ragdoll-step'
import { SelfContacts } from './self-contacts'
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
/** Rapier has no rolling friction, so a body that only rocks where it lies is damped, and in the end stopped. */
const ROCKING = { distance: 0.12, angle: 1, seconds: 0.4, damping: 15, longest: 2 }
/** The share a second by which fingers and toes take up the animation, or leave it. */
const FREEING = 5

const place = new Vector3()
const [rotation, above] = [new Quaternion(), new Quaternion()]

/** A ragdoll's bodies, from when it goes limp until it blends back. */
export class Simulation {
  readonly bodies: readonly Body[]
  readonly pose: HeldPose
  /** Takes the bodies out of the world. */
  readonly remove: () => void
  readonly #anatomy: Anatomy
  readonly #animated: BodyMotion
  /** Where physics has each body's bone in the world. */
  readonly #places: readonly Placement[]
  readonly #contacts: SelfContacts
  readonly #resting: Stillness
  readonly #rocking: Stillness
  #drive = 0
  #pin = 0
  #damping = 0
  /** Seconds since it was last put to sleep. */
  #awakeFor = 0

  constructor(anatomy: Anatomy, limp: readonly number[], step: RagdollStep, settings: RagdollSettings) {
    const { character, plans, physics } = anatomy
    const { frames, size } = step.shown
    const places = frames.map(clonePlacement)
    this.#anatomy = anatomy
    this.#animated = step.animated
    this.#places = places
    this.#resting = new Stillness(places, RESTING.distance * size, RESTING.angle)
    this.#rocking = new Stillness(places, ROCKING.distance * size, ROCKING.angle)
    this.bodies = makeBodies(anatomy, limp, step.shown, settings)
    const rigidBodies = this.bodies.map(({ rigidBody }) => rigidBody)
    this.remove = removerOf(physics, rigidBodies)
    this.#contacts = new SelfContacts(physics, plans, rigidBodies)
    this.pose = new HeldPose(character.rig, plans, limp, step.locals, places)
  }

  get isAtRest(): boolean {
    return (
      this.#resting.seconds >= RESTING.seconds ||
      (this.#damping > 0 && this.#rocking.seconds >= ROCKING.longest)
    )
  }

  /** Whether the hips are limp too, so that it may lie anywhere. */
  get isWhole(): boolean {
    return this.bodies[0].isLimp
  }

  beforeStep(inputs: StepInputs): void {
    const { plans, physics } = this.#anatomy
    const animated = this.#animated.frames
    if (inputs.drive !== this.#drive || inputs.pin !== this.#pin) this.disturb()
    if (this.#maySleep && this.#isAsleep) return
    const isLed = inputs.drive + inputs.pin > 0
    const damping = this.#rocking.seconds > ROCKING.seconds && !isLed ? ROCKING.damping : 0
    if (isLed) this.#contacts.excuseNear()
    else if (!this.isAtRest) this.#contacts.restoreNext()
    for (let i = 0; i < plans.length; i++) {
      const { rigidBody, isLimp, turn, joint } = this.bodies[i]
      if (!isLimp) {
        animated[i].predict(inputs, place, rotation)
        travelTo(physics, rigidBody, place, rotation.multiply(turn))
        continue
      }
      if (joint && isLed) {
        animated[plans[i].parent].predict(inputs, place, above)
        animated[i].predict(inputs, place, rotation)
        rotation.premultiply(above.invert())
      }
      if (joint?.prepare(isLed ? rotation : undefined, inputs)) this.#resting.seconds = 0
      if (damping !== this.#damping) rigidBody.setAngularDamping(damping)
      // Its weight goes sooner than the spring stiffens, or a light pin would sag and never recover.
      if (inputs.pin !== this.#pin) rigidBody.setGravityScale((1 - inputs.pin) ** 6, true)
      if (inputs.pin > 0) pullBody(this.bodies[i], this.#places[i], animated[i], inputs)
    }
    this.#drive = inputs.drive
    this.#pin = inputs.pin
    this.#damping = damping
  }

  /** Something has hit it or changed, so it is not at rest, however little it moves. */
  disturb(): void {
    this.#resting.seconds = this.#rocking.seconds = 0
  }

  /** Returns whether the pose has changed. */
  afterStep(inputs: StepInputs): boolean {
    const { bodies, pose } = this
    const { delta, drive, pin } = inputs
    const lack = Math.max(drive, pin) - pose.freedom
    pose.freedom += Math.max(-FREEING * delta, Math.min(FREEING * delta, lack))
    if (this.isAtRest && this.#isAsleep) return lack !== 0

    for (let i = 0; i < bodies.length; i++) {
      const { rigidBody, turnBack } = bodies[i]
      const { x, y, z, w } = rigidBody.rotation()
      this.#places[i].position.copy(rigidBody.translation())
      this.#places[i].rotation.set(x, y, z, w).multiply(turnBack).normalize()
    }
    this.#resting.advance(inputs)
    this.#rocking.advance(inputs)
    pose.follow(this.#places)
    this.#awakeFor += delta
    if (this.#maySleep && this.#awakeFor >= RESTING.seconds) this.#sleep()
    return true
  }

  /** Whether it is at rest, and the animation does not pull at it. */
  get #maySleep(): boolean {
    return this.isAtRest && (this.#animated.isStill || (this.isWhole && this.#drive + this.#pin === 0))
  }

  get #isAsleep(): boolean {
    for (let i = 0; i < this.bodies.length; i++) if (!this.bodies[i].rigidBody.isSleeping()) return false
    return true
  }

  /** Rapier would wait two seconds more, and for ever if a joint trembles. */
  #sleep(): void {
    for (const { rigidBody } of this.bodies) putToSleep(this.#anatomy.physics, rigidBody)
    this.#awakeFor = 0
    this.pose.follow(this.#places)
  }
}
