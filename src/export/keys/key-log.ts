import { dotAt, Line } from './line'
import type { Probe } from './probe'

/** Keys as both a `Sequence` and a glTF sampler take them. */
export interface Keys {
  times: Float64Array
  values: Float32Array<ArrayBuffer>
  interpolation: 'linear' | 'step'
}

/** Thinning is quadratic at worst, so a long log is thinned in runs of this many keys. */
const RUN = 1024

/** The values that a probe has had, in order of time. */
export class KeyLog<Source extends Probe = Probe> {
  readonly probe: Source
  readonly #size: number
  #times = new Float64Array(4)
  #values: Float32Array
  #count = 0

  constructor(probe: Source) {
    this.probe = probe
    this.#size = probe.rest.length
    this.#values = new Float32Array(4 * this.#size)
  }

  add(time: number, numbers: ArrayLike<number>, at: number): void {
    const size = this.#size
    if (this.#count === this.#times.length) this.#grow()
    const values = this.#values
    const end = this.#count * size
    const isOpposed = this.probe.kind === 'rotation' && end > 0 && dotAt(values, end - 4, numbers, at) < 0
    let isHeld = this.#count >= 2
    for (let c = end; c < end + size; c++, at++) {
      values[c] = isOpposed ? -numbers[at] : numbers[at]
      isHeld &&= values[c] === values[c - size] && values[c] === values[c - 2 * size]
    }
    // A value that holds needs a key at each end only.
    if (!isHeld) this.#count++
    this.#times[this.#count - 1] = time
  }

  /** The keys that straight lines need; nothing for a value that stays at rest. */
  finish(): Keys | undefined {
    const { probe } = this
    const size = this.#size
    if (this.#count === 0 || (!probe.isKept && this.#staysAt(probe.rest))) return undefined
    const kept = this.#staysAt(this.#values) ? [0] : probe.kind === 'step' ? this.#changes() : this.#corners()
    const values = new Float32Array(kept.length * size)
    kept.forEach((key, i) => values.set(this.#values.subarray(key * size, (key + 1) * size), i * size))
    const times = Float64Array.from(kept, (key) => this.#times[key])
    return { times, values, interpolation: probe.kind === 'step' ? 'step' : 'linear' }
  }

  #staysAt(value: ArrayLike<number>): boolean {
    const line = new Line(this.probe).join(value, 0, value, 0)
    // A value that holds is off for the whole clip, so it gets less room than one that moves.
    for (let key = 0; key < this.#count; key++)
      if (line.errorOf(this.#values, key * this.#size, 0) > 0.25) return false
    return true
  }

  #changes(): number[] {
    const size = this.#size
    const line = new Line(this.probe)
    const values = this.#values
    const differs = (at: number): boolean =>
      line.join(values, at - size, values, at).errorOf(values, at, 0) > 1
    return Array.from({ length: this.#count }, (_, key) => key).filter((key) => !key || differs(key * size))
  }

  /** Douglas and Peucker's method: a line is split at the key furthest from it, until none is too far. */
  #corners(): number[] {
    const [times, values, size] = [this.#times, this.#values, this.#size]
    const line = new Line(this.probe)
    const kept = [0]
    const ends: number[] = []
    for (let from = 0; from < this.#count - 1;) {
      const to = ends.pop() ?? Math.min(from + RUN, this.#count - 1)
      let [furthest, worst] = [-1, 1]
      line.join(values, from * size, values, to * size)
      for (let key = from + 1; key < to; key++) {
        const error = line.errorOf(values, key * size, (times[key] - times[from]) / (times[to] - times[from]))
        if (error <= worst) continue
        furthest = key
        worst = error
      }
      if (furthest < 0) kept.push((from = to))
      else ends.push(to, furthest)
    }
    return kept
  }

  #grow(): void {
    const [times, values] = [this.#times, this.#values]
    this.#times = new Float64Array(2 * times.length)
    this.#values = new Float32Array(2 * values.length)
    this.#times.set(times)
    this.#values.set(values)
  }
}
