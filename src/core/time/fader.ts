import { warn } from '../logger'
import type { Clock, Instant } from './clock'
import {
  checkInput,
  isLive,
  isPerInstance,
  readInput,
  type Input,
  type LiveInput,
  type PerInstance,
} from './input'

/** A weight that glides to each new value. A change is kept as data: when it came, and from what. */
export class Fader {
  /** The weight at the last evaluation. */
  value = 1
  /** The weight that it is heading for. */
  target = 1
  /** How long a change takes. */
  fade = 0
  /** A crowd's weights, which it multiplies `value` by. */
  each: Float32Array | undefined = undefined
  #live: LiveInput<number> | undefined = undefined
  #from = 1
  #since = 0
  /** How long the current change takes. 0 when there is none. */
  #span = 0
  #shown = false

  set(what: string, weight: PerInstance<Input<number>>, clock: Clock): void {
    const input = isPerInstance(weight) ? 1 : weight
    checkInput(what, input, 0)
    clock.edit()
    this.each = isPerInstance(weight) ? weight : undefined
    this.#live = isLive(input) ? input : undefined
    if (typeof input === 'number') this.#head(input, clock.time)
    else if (typeof input === 'object') this.#head(input.current ?? 0, clock.time)
  }

  /** Reads a ref or getter, and evaluates at the clock's time. */
  tick(clock: Clock): void {
    if (this.#live) {
      const weight = readInput(this.#live) ?? 0
      const valid = weight >= 0 && weight < Infinity
      if (!valid) warn('A ref or getter gave a weight that is negative or not a number. It counts as 0.')
      if (weight !== this.target) this.#head(valid ? weight : 0, clock.previous)
    }
    this.#shown = true
    this.evaluate(clock)
  }

  evaluate(at: Instant): void {
    if (this.#span === 0) this.value = this.target
    else this.value = this.#valueAt(at.time)
  }

  /** The time from which the weight stays what it is: never, if it comes from a ref or getter. */
  get settledAt(): number {
    return this.#live ? Infinity : this.#span === 0 ? -Infinity : this.#since + this.#span
  }

  isFading(at: Instant): boolean {
    return at.time < this.#since + this.#span && this.#span > 0
  }

  #valueAt(time: number): number {
    const progress = (time - this.#since) / this.#span
    return progress < 1 ? this.#from + (this.target - this.#from) * Math.max(0, progress) : this.target
  }

  #head(target: number, time: number): void {
    if (target === this.target) return
    this.#from = this.#span === 0 ? this.target : this.#valueAt(time)
    this.target = target
    this.#since = time
    // The first weight is there from the first frame.
    this.#span = this.#shown ? this.fade : 0
  }
}
