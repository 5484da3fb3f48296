import { warn } from '../../../core/logger'
import type { Clock } from '../../../core/time/clock'
import type { Fader } from '../../../core/time/fader'

/** An instance's numbers: the weight that it left, the one that it heads for, since when, and for how long. */
export const GLIDE = 4

/** A copy of a list with room for `size` numbers, unless it has that already. */
export function withRoom(list: Float64Array<ArrayBuffer>, size: number): Float64Array<ArrayBuffer> {
  if (list.length >= size) return list
  const longer = new Float64Array(Math.max(size, Math.ceil(list.length * 1.5)))
  longer.set(list)
  return longer
}

/** A weight for each instance, which glides to each new value as a `Fader` does. */
export class Glides {
  numbers = new Float64Array(0)
  /** The result of {@link select}. Fractions go through fields, because V8 would box them as arguments. */
  value = 0.5
  /** The time that `select` evaluates at. */
  time = 0.5
  /** When the last glide ends. */
  until = -Infinity
  /** What {@link head} sets out for. */
  readonly next = { target: 0.5, since: 0.5, span: 0.5 }
  readonly #initial: number
  #count = 0
  /** How many instances have had a weight from {@link follow}. */
  #shown = 0

  constructor(initial: number) {
    this.#initial = initial
  }

  /** Instances that join get the initial weight. */
  resize(count: number): void {
    const numbers = (this.numbers = withRoom(this.numbers, count * GLIDE))
    for (let at = this.#count * GLIDE; at < count * GLIDE; at += GLIDE) {
      numbers[at] = numbers[at + 1] = this.#initial
      numbers[at + 2] = numbers[at + 3] = 0
    }
    this.#count = count
    this.#shown = Math.min(this.#shown, count)
  }

  select(instance: number): void {
    const { numbers } = this
    const at = instance * GLIDE
    const gone = this.time - numbers[at + 2]
    const span = numbers[at + 3]
    if (span === 0 || gone >= span) this.value = numbers[at + 1]
    else this.value = numbers[at] + (numbers[at + 1] - numbers[at]) * Math.max(0, gone / span)
  }

  /** Starts an instance's glide to `next`, from wherever it is then. */
  head(instance: number): void {
    const { numbers, next, time } = this
    const at = instance * GLIDE
    this.time = next.since
    this.select(instance)
    this.time = time
    numbers[at] = this.value
    numbers[at + 1] = next.target
    numbers[at + 2] = next.since
    numbers[at + 3] = next.span
    if (next.span > 0) this.until = Math.max(this.until, next.since + next.span)
  }

  /** Takes in a fader's array for a range of instances. With no array, they head for 1. */
  follow({ each, fade }: Fader, clock: Clock, from: number, to: number): void {
    const { numbers, next } = this
    next.since = clock.previous
    for (let i = from; i < to; i++) {
      const weight = !each ? 1 : i < each.length ? each[i] : 0
      if (weight === numbers[i * GLIDE + 1]) continue
      const valid = weight >= 0 && weight < Infinity
      if (!valid) warn("A crowd's array has a weight that is negative or not a number. It counts as 0.")
      next.target = valid ? weight : 0
      // The first weight is there from the first frame.
      next.span = i < this.#shown ? fade : 0
      if (next.target !== numbers[i * GLIDE + 1]) this.head(i)
    }
    this.#shown = Math.max(this.#shown, to)
  }
}
