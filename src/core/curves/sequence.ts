import { findKey, type Curve, type Playhead } from './curve'
import { normalizeRotation } from '../rotation'
import { fraction, interpolate } from './interpolate'
import { toSegments, type Segments } from './segments'
import type { SequenceOptions } from './sequence-options'

const cursor = /* @__PURE__ */ new Float64Array(1)

/**
 * Keyframes and the curve through them. Immutable, so one sequence can serve any number of tracks.
 *
 * @example
 * new Sequence({ times: [0, 1], values: [0, 0, 0, 10, 0, 0] }).sample(0.5) // 5, 0, 0
 */
export class Sequence implements Curve {
  /** How many numbers one value has. */
  readonly size: number
  /** The stated duration, or else the last key's time. */
  readonly duration: number
  /** Whether it repeats by itself. */
  readonly loop: boolean
  /** Whether its values are quaternions. */
  readonly rotation: boolean
  /** The keys and settings that it was made from. */
  readonly options: Readonly<SequenceOptions>
  /** @internal */
  readonly segments: Segments
  #asRotation?: Sequence

  /** Throws `invalid-keys`, naming the key, when keys are out of order or a loop has no duration. */
  constructor(options: SequenceOptions) {
    this.segments = toSegments(options)
    this.options = options
    this.size = this.segments.size
    this.loop = options.loop ?? false
    this.rotation = options.rotation ?? false
    this.duration = options.duration ?? Math.max(0, this.segments.times[this.segments.times.length - 1])
  }

  /** The value at `time`. Outside the keys the end values hold, unless the sequence loops. */
  sample(time: number, out: Float64Array = new Float64Array(this.size)): Float64Array {
    this.read({ clipTime: time, position: time }, out)
    return out
  }

  /** Writes the value at a controller's playhead to `out`, allocating nothing. */
  read(at: Playhead, out: Float64Array): void {
    const { times } = this.segments
    const key = this.#find(at)
    const inside = key >= 0 && key < times.length - 1
    fraction[0] = inside ? (cursor[0] - times[key]) / (times[key + 1] - times[key]) : 0
    interpolate(this.segments, key < 0 ? 0 : key, out)
    if (this.rotation) normalizeRotation(out)
  }

  /** How much clip time can pass before the value changes. */
  steadyFor(at: Playhead, forwards: boolean): number {
    const { times, form } = this.segments
    const step = forwards ? 1 : -1
    const here = this.#find(at)
    if (here >= 0 && here < times.length - 1 && form !== 'step' && !this.#isFlat(here)) return 0
    // Going forwards, a step changes as its segment ends; going backwards, at once on leaving it.
    for (let key = here; key >= -1 && key < times.length; key += step) {
      if (key < 0 || key === times.length - 1 || this.#isFlat(key)) continue
      if (!forwards && form === 'step' && key === here) continue
      const change = form === 'step' || !forwards ? times[key + 1] : times[key]
      return Math.abs(change - cursor[0])
    }
    if (!this.loop || this.isConstant()) return Infinity
    return Math.abs((forwards ? this.duration : 0) - cursor[0])
  }

  /** @internal If the playhead is on a straight line, writes its two times, its first value and its change. */
  copyLine(at: Playhead, out: Float64Array, start: number): void {
    const { times, values, size, form } = this.segments
    const key = this.#find(at)
    if (form !== 'lerp' || this.loop || this.rotation || key < 0 || key === times.length - 1) return
    out[start] = times[key]
    out[start + 1] = times[key + 1]
    for (let c = 0, from = key * size; c < size; c++, from++) {
      out[start + 2 + c] = values[from]
      out[start + 2 + size + c] = values[from + size] - values[from]
    }
  }

  /** @internal Whether the value never changes by more than `tolerance`. */
  isConstant(tolerance = 0): boolean {
    const { size, values, tangents, form } = this.segments
    for (let i = size; i < values.length; i++)
      if (Math.abs(values[i] - values[i % size]) > tolerance) return false
    return tangents.every(
      (value, i) => Math.abs(value - (form === 'hermite' ? 0 : values[i % 4])) <= tolerance,
    )
  }

  /** @internal The same keys read as quaternions. */
  asRotation(): Sequence {
    return this.rotation ? this : (this.#asRotation ??= new Sequence({ ...this.options, rotation: true }))
  }

  /** @internal The same keys, each held until the next. */
  asSteps(): Sequence {
    return this.segments.form === 'step' ? this : new Sequence({ ...this.options, interpolation: 'step' })
  }

  #find(at: Playhead): number {
    cursor[0] = this.loop
      ? at.position - Math.floor(at.position / this.duration) * this.duration
      : at.clipTime
    return findKey(this.segments.times, cursor)
  }

  #isFlat(key: number): boolean {
    const { size, values, tangents, form } = this.segments
    for (let at = key * size; at < (key + 1) * size; at++) {
      if (values[at] !== values[at + size]) return false
      const still = form === 'hermite' ? 0 : values[at]
      const tangent = at + key * size
      if (tangents.length && (tangents[tangent] !== still || tangents[tangent + size] !== still)) return false
    }
    return true
  }
}
