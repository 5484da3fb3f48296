import { HOLD, type Extrapolation } from './extrapolation'
import { FLAG, type Keys } from './keys'
import { solveTangents, THIRD, type Tangents } from './tangents'

/** A key that takes the next one's value still has its own on its very frame, and for this many seconds more. */
const OWN_MOMENT = 1e-5

/** Baking leaves this much on a number that does not move. */
const NOISE = { absolute: 1e-5, relative: 1e-6 }

const bezier = (a: number, b: number, c: number, d: number, s: number): number =>
  (1 - s) * (1 - s) * ((1 - s) * a + 3 * s * b) + s * s * (3 * (1 - s) * c + s * d)

/** Where along a weighted segment its time is `share`: Newton's method, halving where a handle stands upright. */
function solveTime(first: number, second: number, share: number): number {
  let low = 0
  let high = 1
  let s = share
  for (let step = 0; step < 40; step++) {
    const error = bezier(0, first, second, 1, s) - share
    if (Math.abs(error) < 1e-12) break
    if (error < 0) low = s
    else high = s
    s -= error / (3 * ((1 - s) * ((1 - s) * first + 2 * s * (second - first)) + s * s * (1 - second)))
    if (!(s > low && s < high)) s = (low + high) / 2
  }
  return s
}

/** One number over time, as an FBX curve gives it. It has at least one key. */
export class KeyCurve {
  readonly keys: Omit<Keys, 'rows' | 'data'>
  readonly isConstant: boolean
  readonly first: number
  readonly last: number
  readonly #tangents: Tangents
  readonly #before: Extrapolation
  readonly #after: Extrapolation
  /** The key last used. Reads come mostly in order. */
  #key = 0

  constructor(keys: Keys, before: Extrapolation, after: Extrapolation) {
    const { times, values, flags } = keys
    const { slopesIn, slopesOut } = (this.#tangents = solveTangents(keys))
    this.keys = { times, values, flags }
    this.first = times[0]
    this.last = times[times.length - 1]
    const noise = NOISE.absolute + NOISE.relative * Math.abs(values[0])
    const stirs = (key: number): boolean =>
      Math.abs(values[key] - values[0]) > noise ||
      (Math.abs(slopesOut[key - 1]) + Math.abs(slopesIn[key])) * (times[key] - times[key - 1]) > 4 * noise
    this.isConstant = !times.some((_, key) => key > 0 && stirs(key))
    const canGoOn = !this.isConstant && this.last > this.first
    this.#before = canGoOn ? before : HOLD
    this.#after = canGoOn ? after : HOLD
  }

  /** The time after which it no longer changes. */
  get end(): number {
    const { mode, cycles } = this.#after
    if (mode === 'slope' && this.#tangents.slopesIn[this.keys.times.length - 1] !== 0) return Infinity
    return this.last + cycles * (this.last - this.first)
  }

  at(time: number): number {
    if (time >= this.first && time <= this.last) return this.#between(time)
    const { values } = this.keys
    const isBefore = time < this.first
    const { mode, cycles } = isBefore ? this.#before : this.#after
    const key = isBefore ? 0 : values.length - 1
    if (mode === 'hold') return values[key]
    if (mode === 'slope') {
      const slope = isBefore ? this.#tangents.slopesOut[key] : this.#tangents.slopesIn[key]
      return values[key] + slope * (time - this.keys.times[key])
    }

    const period = this.last - this.first
    const position = (time - this.first) / period
    const cycle = Math.max(-cycles, Math.min(cycles, Math.floor(position)))
    const share = Math.max(0, Math.min(1, position - cycle))
    const value = this.#between(this.first + period * (mode === 'mirror' && cycle % 2 ? 1 - share : share))
    return mode === 'offset' ? value + cycle * (values[values.length - 1] - values[0]) : value
  }

  /** The first and last cycle that a take of this length meets. The keys themselves are cycle 0. */
  cyclesWithin(duration: number): [first: number, last: number] {
    const cycleAt = (time: number): number => {
      const cycle = Math.floor((time - this.first) / (this.last - this.first)) || 0
      return Math.max(-this.#before.cycles, Math.min(this.#after.cycles, cycle))
    }
    return [cycleAt(0), cycleAt(duration)]
  }

  /** Calls `visit` with each time in a cycle at which the curve may turn a corner or jump. */
  visitBreaks(cycle: number, visit: (time: number, isJump: boolean) => void): void {
    const { times, values, flags } = this.keys
    const { mode } = cycle < 0 ? this.#before : this.#after
    const shift = cycle * (this.last - this.first)
    const isMirrored = mode === 'mirror' && cycle % 2 !== 0
    const place = (time: number): number => shift + (isMirrored ? this.first + this.last - time : time)
    const last = times.length - 1
    const isOpen = values[last] !== values[0]
    // A plain repeat jumps back to its first value on either side of the seam between two cycles.
    const repeatsAt = (seam: number): boolean =>
      isOpen && (seam > 0 ? this.#after : this.#before).mode === 'repeat'

    visit(place(this.first), repeatsAt(cycle))
    for (let key = 1; key <= last; key++) {
      const changes = values[key] !== values[key - 1]
      const isStep = changes && (flags[key - 1] & FLAG.constant) !== 0
      const isEarly = isStep && (flags[key - 1] & FLAG.next) !== 0
      if (isEarly) visit(place(times[key - 1] + OWN_MOMENT), true)
      visit(place(times[key]), (isStep && !isEarly) || (changes && times[key] === times[key - 1]))
    }
    if (repeatsAt(cycle + 1)) visit(place(this.last), true)
  }

  #find(time: number): number {
    const { times } = this.keys
    const near = this.#key
    if (times[near] <= time && time < times[near + 1]) return near
    if (times[near + 1] <= time && time < times[near + 2]) return ++this.#key
    let low = 0
    for (let high = times.length - 1; low < high;) {
      const middle = (low + high + 1) >>> 1
      if (times[middle] <= time) low = middle
      else high = middle - 1
    }
    return (this.#key = low)
  }

  #between(time: number): number {
    const { times, values, flags } = this.keys
    const key = this.#find(time)
    const from = values[key]
    if (key === times.length - 1 || time === times[key]) return from
    const to = values[key + 1]
    if (flags[key] & FLAG.constant)
      return flags[key] & FLAG.next && time - times[key] > OWN_MOMENT ? to : from

    const span = times[key + 1] - times[key]
    const share = (time - times[key]) / span
    if (!(flags[key] & FLAG.cubic)) return from + (to - from) * share
    const { slopesIn, slopesOut, weightsIn, weightsOut } = this.#tangents
    const leaving = weightsOut[key]
    const arriving = weightsIn[key + 1]
    const s = leaving === THIRD && arriving === THIRD ? share : solveTime(leaving, 1 - arriving, share)
    return bezier(
      from,
      from + slopesOut[key] * leaving * span,
      to - slopesIn[key + 1] * arriving * span,
      to,
      s,
    )
  }
}
