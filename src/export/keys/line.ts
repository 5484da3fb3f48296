import type { Probe } from './probe'

/** Poses are 32-bit numbers, so no key can be nearer than this share of its value. */
const ROUNDING = 4e-7

/** The way that a player takes from one key to the next. */
export class Line {
  readonly #probe: Probe
  #from: ArrayLike<number> = []
  #to: ArrayLike<number> = []
  #fromAt = 0
  #toAt = 0
  #angle = 0
  #sign = 1

  constructor(probe: Probe) {
    this.#probe = probe
  }

  join(from: ArrayLike<number>, fromAt: number, to: ArrayLike<number>, toAt: number): this {
    this.#from = from
    this.#fromAt = fromAt
    this.#to = to
    this.#toAt = toAt
    if (this.#probe.kind !== 'rotation') return this
    const dot = dotAt(from, fromAt, to, toAt)
    this.#sign = dot < 0 ? -1 : 1
    this.#angle = Math.acos(Math.min(1, Math.abs(dot)))
    return this
  }

  /** How far a value is from the point at `share` of the way, in tolerances. */
  errorOf(values: ArrayLike<number>, at: number, share: number): number {
    const { kind, rest, tolerance } = this.#probe
    const angle = this.#angle
    const from = this.#from
    const to = this.#to
    let after = kind === 'step' ? 0 : share
    let before = 1 - after
    let side = 1
    if (kind === 'rotation') {
      if (angle > 1e-3) {
        before = Math.sin(before * angle) / Math.sin(angle)
        after = Math.sin(after * angle) / Math.sin(angle)
      }
      after *= this.#sign
      const dot = before * dotAt(from, this.#fromAt, values, at) + after * dotAt(to, this.#toAt, values, at)
      side = dot < 0 ? -1 : 1
    }
    let worst = 0
    for (let c = 0; c < rest.length; c++) {
      const expected = before * from[this.#fromAt + c] + after * to[this.#toAt + c]
      const allowed = tolerance + ROUNDING * Math.abs(expected) + Number.MIN_VALUE
      worst = Math.max(worst, Math.abs(side * values[at + c] - expected) / allowed)
    }
    return worst
  }
}

export const dotAt = (a: ArrayLike<number>, i: number, b: ArrayLike<number>, j: number): number =>
  a[i] * b[j] + a[i + 1] * b[j + 1] + a[i + 2] * b[j + 2] + a[i + 3] * b[j + 3]
