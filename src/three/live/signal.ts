import { Quat } from '../../core/constraints/quat'

/** What all signals need to know of one frame. */
export interface Pace {
  /** World time. */
  readonly time: number
  /** The share of the way to its target that a value goes. */
  readonly weight: number
  /** How far a signal that arrives, and one that does not, goes between hidden and shown. */
  readonly rise: number
  readonly fall: number
  readonly timeout: number
}

/** A weight, or a ref of one. A literal would share its shape with ones that hold objects, and V8 would box the number. */
export class Amount {
  weight = 0.5
  current = 0.5
}

/** A value that is nearer than this to its target has got there. */
const NEAR = 1e-4
const now = /* @__PURE__ */ new Quat()
const turn = /* @__PURE__ */ new Quat()

/** One number, position or rotation of a stream. It follows what arrives, and fades out when nothing does. */
export class Signal {
  /** What to show. Four numbers are a quaternion. */
  readonly value: Float64Array
  /** How much it shows, from 0 to 1. */
  share = 0
  /** How long it will stay as it is, if the stream does. */
  steadyFor = Infinity
  readonly #target: Float64Array
  #progress = 0
  #isGiven = false
  #isNews = false
  #source: unknown = undefined
  #arrivedAt = -Infinity

  constructor(size: number) {
    this.value = new Float64Array(size)
    this.#target = new Float64Array(size)
  }

  /** Takes this frame's numbers. In another `source` object they count as arriving again, even if they are the same. */
  give(numbers: Float64Array, source: unknown): void {
    const target = this.#target
    this.#isGiven = true
    if (source !== this.#source) this.#isNews = true
    this.#source = source
    for (let c = 0; c < target.length; c++) {
      if (target[c] !== numbers[c]) this.#isNews = true
      target[c] = numbers[c]
    }
  }

  /** Moves on by a frame. Returns whether it shows anything else now. */
  advance(pace: Pace): boolean {
    if (this.#isNews) this.#arrivedAt = pace.time
    if (!this.#isGiven) this.#source = undefined
    const left = this.#arrivedAt + pace.timeout - pace.time
    const isPresent = this.#isGiven && left > 0
    const before = this.#progress
    const progress = isPresent ? Math.min(1, before + pace.rise) : Math.max(0, before - pace.fall)
    this.#isGiven = this.#isNews = false
    this.#progress = progress
    this.share = progress * progress * (3 - 2 * progress)
    this.steadyFor = Infinity
    if (before === 0) this.value.set(this.#target)
    if (!isPresent && progress === 0) return before > 0

    const hasMoved = this.#follow(pace)
    this.steadyFor = isPresent && progress === 1 && !(hasMoved && pace.weight < 1) ? left : 0
    return hasMoved || progress !== before
  }

  #follow(pace: Pace): boolean {
    const { value } = this
    const target = this.#target
    let gap = 0
    for (let c = 0; c < value.length; c++) gap += Math.abs(target[c] - value[c])
    if (gap === 0) return false
    if (value.length === 4) {
      turn.multiply(now.read(value, 0).invert(), turn.read(target, 0))
      gap = Math.abs(turn.x) + Math.abs(turn.y) + Math.abs(turn.z)
    }
    if (pace.weight === 1 || gap * (1 - pace.weight) < NEAR) value.set(target)
    else if (value.length === 4) now.multiply(now.invert(), turn.scale(pace)).write(value, 0)
    else for (let c = 0; c < value.length; c++) value[c] += (target[c] - value[c]) * pace.weight
    return true
  }
}
