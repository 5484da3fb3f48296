import { STEP_RATE } from '../modifiers/fixed-steps'

/** How many steps without movement make a rest. A swing stands still for a moment at each end. */
export const CALM_STEPS = 10
/** A tail that is wedged between colliders, or has no drag, never stops. It is given this many steps. */
const PATIENCE = 10 * STEP_RATE

/** Finds out when more steps would change nothing that shows. */
export class Rest {
  /** Whether a tail has moved in the steps that are still to be counted. */
  isStirred = false
  #calm = 0
  #undisturbed = 0
  /** Whether something has changed that no step has met yet. */
  #isPending = true

  get isReached(): boolean {
    return !this.#isPending && (this.#calm >= CALM_STEPS || this.#undisturbed >= PATIENCE)
  }

  /** The pose or the place has changed. */
  disturb(): void {
    this.#isPending = true
    this.#undisturbed = 0
  }

  /** The springs have started afresh, and taken this many steps. */
  restart(steps: number): void {
    this.#calm = this.#undisturbed = 0
    this.count(steps)
  }

  count(steps: number): void {
    this.#calm = this.isStirred ? 0 : Math.min(this.#calm + steps, CALM_STEPS)
    this.#undisturbed = Math.min(this.#undisturbed + steps, PATIENCE)
    this.isStirred = this.#isPending = false
  }
}
