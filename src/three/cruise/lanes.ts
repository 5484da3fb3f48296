import type { Animator } from '../../core/animator'
import type { Autopilot } from '../../core/director'
import type { Instant } from '../../core/time/clock'
import { Character } from '../character/character'
import { ObjectAnimator } from '../properties/object-animator'
import { CharacterLane } from './character-lane'
import { PropertyLane } from './property-lane'

/** A busy stage's lanes. */
export class Lanes implements Autopilot {
  readonly #characters = new CharacterLane()
  readonly #properties = new PropertyLane()

  run(now: Instant): boolean {
    this.#characters.run(now)
    this.#properties.run(now)
    return this.#characters.members.length + this.#properties.members.length > 0
  }

  admit(animator: Animator<never>): boolean {
    // A crowd, and a character that sits frames out, decide for themselves when to pose.
    if (animator instanceof Character)
      return !animator.isCrowd && !animator.display.pace && this.#characters.admit(animator)
    return animator instanceof ObjectAnimator && this.#properties.admit(animator)
  }
}
