import { warn } from '../../../core/logger'
import { withRoom } from '../../../core/memory/cells'
import type { InstanceSet } from '../../../core/time/clock'
import { FADE, FROM, SPAN, startFade, TARGET } from '../../../core/time/fade'
import type { Fader } from '../../../core/time/fader'
import { change } from '../../../core/time/moment'

/** A fade for each instance of a crowd. */
export class InstanceFades {
  numbers = new Float64Array(0)
  count = 0
  /** When the last of them ends. */
  until = -Infinity
  readonly #initial: number
  /** How many instances have had a weight from {@link follow}. */
  #shown = 0

  constructor(initial: number) {
    this.#initial = initial
  }

  /** Instances that join get the initial weight. Returns the numbers, which may be in another array by now. */
  resize(count: number): Float64Array {
    const numbers = (this.numbers = withRoom(this.numbers, count * FADE))
    for (let at = this.count * FADE; at < count * FADE; at += FADE) {
      numbers[at + FROM] = numbers[at + TARGET] = this.#initial
      numbers[at + SPAN] = 0
    }
    this.count = count
    this.#shown = Math.min(this.#shown, count)
    return numbers
  }

  /** Makes `change` for one instance. */
  start(instance: number): void {
    startFade(this.numbers, instance * FADE)
    const moves = change.span > 0 && this.numbers[instance * FADE + FROM] !== change.to
    if (moves) this.until = Math.max(this.until, change.time + change.span)
  }

  /** Takes in a fader's array. With none, they head for 1. */
  follow({ each, fade, clock }: Fader, instances: InstanceSet): void {
    const { numbers } = this
    for (let n = 0; n < instances.changedCount; n++) {
      const i = instances.changedAt(n)
      const weight = !each ? 1 : i < each.length ? each[i] : 0
      if (weight === numbers[i * FADE + TARGET]) continue
      const isValid = weight >= 0 && weight < Infinity
      if (!isValid) warn("A crowd's array has a weight that is negative or not a number. It counts as 0.")
      change.to = isValid ? weight : 0
      change.time = clock.previous
      // The first weight is there from the first frame.
      change.span = i < this.#shown ? fade : 0
      if (change.to !== numbers[i * FADE + TARGET]) this.start(i)
    }
    this.#shown = this.count
  }
}
