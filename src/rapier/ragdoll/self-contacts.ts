import type { RapierCollider, RapierRigidBody } from '@react-three/rapier'
import { ignoreContacts, type Joint } from '../bodies/contacts'
import type { BodyPlan } from '../bodies/plan-bodies'
import type { Physics } from '../physics'

const [APART, NEAR, EXCUSED] = [0, 1, 2]

/**
 * Decides which of a ragdoll's own bodies meet. Animations take limbs through each other's hulls, so two that start
 * overlapped would fly apart, and a driven arm would catch on the hips.
 */
export class SelfContacts {
  readonly #physics: Physics
  readonly #plans: readonly BodyPlan[]
  readonly #colliders: readonly RapierCollider[]
  readonly #excused: { a: number; b: number; joint: Joint }[] = []
  /** By `a * count + b`, with `a` the greater. */
  readonly #states: Uint8Array
  #turn = 0
  #asking = 0

  constructor(physics: Physics, plans: readonly BodyPlan[], bodies: readonly RapierRigidBody[]) {
    this.#physics = physics
    this.#plans = plans
    this.#colliders = bodies.map((body) => body.collider(0))
    this.#states = new Uint8Array(plans.length ** 2)
    bodies.forEach((body, a) => {
      for (let b = 0; b < a; b++)
        if ((body.isDynamic() || bodies[b].isDynamic()) && this.#overlap(a, b)) this.#excuse(a, b)
    })
  }

  /** While the animation leads, pairs are excused as they come near. */
  excuseNear(): void {
    const colliders = this.#colliders
    for (let a = 1; a < colliders.length; a++) {
      this.#asking = a
      this.#physics.world.contactPairsWith(colliders[a], this.#noteNear)
      // Rapier can't be changed from inside its own callback.
      for (let b = 0; b < a; b++) if (this.#states[a * colliders.length + b] === NEAR) this.#excuse(a, b)
    }
  }

  /** Looks at one excused pair, and lets it meet again if it has come apart. */
  restoreNext(): void {
    const excused = this.#excused
    if (excused.length === 0) return
    this.#turn = (this.#turn + 1) % excused.length
    const { a, b, joint } = excused[this.#turn]
    if (this.#overlap(a, b)) return
    this.#physics.world.removeImpulseJoint(joint, false)
    this.#states[a * this.#colliders.length + b] = APART
    excused.splice(this.#turn, 1)
  }

  readonly #noteNear = (other: RapierCollider): void => {
    const b = this.#colliders.indexOf(other)
    if (b >= 0 && b < this.#asking) this.#states[this.#asking * this.#colliders.length + b] ||= NEAR
  }

  #overlap(a: number, b: number): boolean {
    return this.#colliders[a].contactCollider(this.#colliders[b], 0) !== null
  }

  #excuse(a: number, b: number): void {
    this.#states[a * this.#colliders.length + b] = EXCUSED
    // A body's own joint keeps it from its parent already.
    if (this.#plans[a].parent === b) return
    const joint = ignoreContacts(this.#physics, this.#colliders[b].parent()!, this.#colliders[a].parent()!)
    this.#excused.push({ a, b, joint })
  }
}
