import { checkNumber, SinewError } from '../../errors'
import { warn } from '../../logger'
import type { Clock } from '../../time/clock'
import { readInput, type Input } from '../../time/input'
import type { Point } from './blend-layout'

/** A place in a blend space: a number in 1D; a pair or a `Vector2` in 2D. */
export type BlendPlace = number | readonly [x: number, y: number] | { readonly x: number; readonly y: number }

/** Throws unless it is a place with finite numbers. */
export function toPoint(what: string, place: BlendPlace): Point {
  if (typeof place !== 'object' || place === null) return [checkNumber(what, place), 0]
  if ('x' in place) return [checkNumber(what, place.x), checkNumber(what, place.y)]
  if (place.length === 2) return [checkNumber(what, place[0]), checkNumber(what, place[1])]
  throw new SinewError(
    'invalid-value',
    `${what} is a list of ${String(place['length'])}. Give a number, or a pair of them.`,
  )
}

/** A blend space's value, which glides to each new place as a `Fader` does to a weight. */
export class BlendValue {
  /** x and y at the last tick. */
  readonly now = new Float64Array(2)
  input: Input<BlendPlace> = 0
  fade = 0
  isGliding = false
  /** When `input` was set, until the next tick; NaN otherwise. */
  setAt = NaN
  readonly #from = new Float64Array(2)
  readonly #to = new Float64Array(2)
  #since = 0.5
  #span = 0
  #shown = false

  /** The time from which it stays what it is: never, if it is anything that could be written to. */
  get settledAt(): number {
    return typeof this.input !== 'number' ? Infinity : this.#span === 0 ? -Infinity : this.#since + this.#span
  }

  /** Reads the input, and returns whether `now` has moved. */
  tick(clock: Clock): boolean {
    const { now, input } = this
    const from = this.#from
    const to = this.#to
    let x = to[0]
    let y = 0
    // A number that shares a variable with objects would be boxed.
    if (typeof input === 'object' && 'current' in input && typeof input.current === 'number')
      x = input.current
    else {
      const place = readInput(input)
      if (typeof place === 'number') x = place
      else if (!place) y = to[1]
      else {
        x = 'x' in place ? place.x : place[0]
        y = 'x' in place ? place.y : place[1]
      }
    }
    if (!Number.isFinite(x + y)) {
      warn('A ref or getter gave a blend space a value that is not a number. It keeps its last value.')
    } else if (x !== to[0] || y !== to[1]) {
      this.#since = Number.isNaN(this.setAt) ? clock.previous : this.setAt
      this.#span = this.#shown ? this.fade : 0
      from[0] = now[0]
      from[1] = now[1]
      to[0] = x
      to[1] = y
    }
    this.#shown = true
    const progress = this.#span > 0 ? Math.max(0, (clock.time - this.#since) / this.#span) : 1
    this.isGliding = progress < 1
    x = progress < 1 ? from[0] + (to[0] - from[0]) * progress : to[0]
    y = progress < 1 ? from[1] + (to[1] - from[1]) * progress : to[1]
    const moved = x !== now[0] || y !== now[1]
    now[0] = x
    now[1] = y
    return moved
  }
}
