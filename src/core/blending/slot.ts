import type { Track } from '../track'
import { addInfluence, blendLayer, reserveScratch, scratch } from './blend-values'
import { BASE_LAYER, compareLayers } from './layer'
import { sortRun } from './precedence'
import type { Feed, Value } from './value'

/** One animatable value and the tracks that feed it. With none active, the value is left its own. */
export class Slot {
  readonly value: Value
  /** The vector, colour or list that the value reads and writes, if it is one. */
  readonly source: unknown
  /** Those that blend, by layer; then those that add. */
  feeds: Feed[] = []
  /** The value's own numbers, then the numbers that were last written. */
  readonly #kept: number[]
  #blending = 0
  #held = false
  /** The only feed, if it has the whole value to itself. */
  #sole: Feed | undefined = undefined

  constructor(value: Value, source?: unknown) {
    this.value = value
    this.source = source
    this.#kept = Array.from({ length: 2 * value.size }, () => 0.5)
    reserveScratch(value.size)
  }

  add(feed: Feed): void {
    reserveScratch(feed.curve.size)
    for (const { track } of this.feeds) track.animator.wake()
    this.#arrange([...this.feeds, feed])
  }

  remove(track: Track): void {
    this.#arrange(this.feeds.filter((feed) => feed.track !== track))
    if (this.feeds.length === 0) this.apply()
  }

  /** The numbers that the value has when no track is active. */
  ownNumbers(): Float64Array {
    const own = Float64Array.from(this.#kept.slice(0, this.value.size))
    if (!this.#held) this.value.get(own)
    return own
  }

  /** Learns what was written on its behalf, so as not to take that for the program's doing. */
  noteWritten(numbers: Float64Array, at: number): void {
    for (let c = 0; c < this.value.size; c++) this.#kept[this.value.size + c] = numbers[at + c]
  }

  apply(): void {
    const { value } = this
    const { size } = value
    const { result } = scratch
    const kept = this.#kept
    // Whatever differs from the last write was set by the program, and is the value's own from now on.
    value.get(result)
    for (let c = 0; c < size; c++) if (!this.#held || result[c] !== kept[size + c]) kept[c] = result[c]

    const sole = this.#sole
    let active = true
    if (sole && sole.track.controller.influence >= 1) {
      sole.curve.read(sole.track.controller, result)
      sole.latest = result[0]
    } else active = this.#blend()
    if (active || this.#held) value.set(result)
    if (active && value.add && !sole) value.add(scratch.delta)
    this.#held = active
    // Read back, because the property may round or clamp.
    if (active) value.get(result)
    for (let c = 0; c < size; c++) kept[size + c] = result[c]
  }

  #blend(): boolean {
    const { value, feeds } = this
    const { own, result, delta } = scratch
    for (let c = 0; c < value.size; c++) {
      own[c] = result[c] = this.#kept[c]
      delta[c] = 0
    }
    let active = false
    for (let start = 0, end = 0; start < this.#blending; start = end) {
      while (end < this.#blending && feeds[end].track.layer === feeds[start].track.layer) end++
      if (blendLayer(value, feeds, start, end)) active = true
    }
    sortRun(feeds, this.#blending, feeds.length, true)
    for (let i = this.#blending; i < feeds.length; i++) if (addInfluence(value, feeds[i])) active = true
    return active
  }

  #arrange(feeds: Feed[]): void {
    const blending = feeds.filter((feed) => feed.rule === 'blend')
    blending.sort((a, b) => compareLayers(a.track.layer, b.track.layer))
    this.feeds = [...blending, ...feeds.filter((feed) => feed.rule !== 'blend')]
    this.#blending = blending.length
    const [first] = blending
    const alone =
      feeds.length === 1 && first?.track.layer === BASE_LAYER && first.curve.size === this.value.size
    this.#sole = alone ? first : undefined
  }
}
