import { findKey, type Playhead } from '../curves/curve'
import type { Mouth } from './mouth-curve'
import { PAUSE } from './visemes'

/** The longest that the mouth takes from one sound to the next, unless a speech says otherwise. */
export const TRANSITION = 0.12
/** A longer rest ends one stretch of speech. */
export const LONGEST_PAUSE = 0.4

const cursor = /* @__PURE__ */ new Float64Array(1)
/** The times at which one transition begins and ends. */
const ramp = /* @__PURE__ */ new Float64Array(2)

/**
 * Visemes end to end, from silence to silence, in a list that can grow and be cut short. A transition takes at
 * most half of the sound on either side, so the lips meet for even the shortest "p".
 */
export class MouthTrack implements Mouth {
  /** When the last cue ends. */
  duration = 0
  breaks = 0
  readonly transition: number
  readonly #reach: number
  /** When each span starts. The spare room holds Infinity, so that it can be searched whole. */
  #starts = Float64Array.of(0, Infinity)
  /** Each span's index in `VISEMES`, where 0 is silence. */
  readonly #visemes: number[] = [0]

  constructor(transition: number) {
    this.transition = transition
    this.#reach = transition / 2
  }

  /** Shows `viseme` from `time` on, in place of whatever came then or later. */
  set(time: number, viseme: number): void {
    const visemes = this.#visemes
    while (visemes.length > 1 && this.#starts[visemes.length - 1] >= time) {
      visemes.pop()
      this.#starts[visemes.length] = Infinity
    }
    if (visemes[visemes.length - 1] === viseme) return
    if (visemes.length + 1 === this.#starts.length) {
      const larger = new Float64Array(2 * this.#starts.length).fill(Infinity)
      larger.set(this.#starts)
      this.#starts = larger
    }
    this.#starts[visemes.length] = time
    visemes.push(viseme)
  }

  read(at: Playhead, amounts: Float64Array, out: Float64Array): void {
    const next = this.#seek(at)
    const from = amounts[this.#visemeOf(next - 1)]
    out[0] = from
    if (cursor[0] <= ramp[0]) return
    const s = (cursor[0] - ramp[0]) / (ramp[1] - ramp[0])
    out[0] += (amounts[this.#visemeOf(next)] - from) * s * s * (3 - 2 * s)
  }

  steadyFor(at: Playhead, forwards: boolean): number {
    const next = this.#seek(at)
    if (cursor[0] > ramp[0]) return 0
    if (forwards) return ramp[0] - cursor[0]
    if (next === 1) return Infinity
    this.#findRamp(next - 1)
    return cursor[0] - ramp[1]
  }

  #visemeOf(span: number): number {
    const isShort = span > 0 && this.#starts[span + 1] - this.#starts[span] < LONGEST_PAUSE
    return this.#visemes[span] || (isShort ? PAUSE : 0)
  }

  /** Finds the first transition that is not over, and returns the span that it leads into. */
  #seek(at: Playhead): number {
    cursor[0] = at.position
    const span = findKey(this.#starts, cursor)
    if (span > 0) {
      this.#findRamp(span)
      if (cursor[0] < ramp[1]) return span
    }
    const next = span < 0 ? 1 : span + 1
    this.#findRamp(next)
    return next
  }

  #findRamp(span: number): void {
    const starts = this.#starts
    const last = this.#visemes.length - 1
    ramp[0] = ramp[1] = starts[span]
    if (span > last) return
    ramp[0] -= Math.min(this.#reach, (starts[span] - starts[span - 1]) / 2)
    // An audio clock stops at the end of the recording, and the mouth must be at rest by then.
    ramp[1] += Math.min(
      this.#reach,
      span === last ? this.duration - starts[span] : (starts[span + 1] - starts[span]) / 2,
    )
  }
}
