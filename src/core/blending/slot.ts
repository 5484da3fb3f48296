import { Sequence } from '../curves/sequence'
import { cells, claimCells } from '../memory/cells'
import { LAST_FRAME, type Moment } from '../time/moment'
import { CLIP_TIME, INFLUENCE } from '../time/playhead'
import type { Track } from '../track'
import { addInfluence, blendLayer, reserveScratch, scratch } from './blend-values'
import { sortFeeds, type Feed, type Inlet } from './feed'
import { BASE_LAYER, compareLayers } from './layer'
import type { Value } from './value'

/** Where a channel's samples go. */
export interface Route extends Inlet {
  slot: Slot
}

/** One animatable value and the tracks that feed it. With none active, the value is left its own. */
export class Slot {
  readonly value: Value
  /** The vector, colour or list that the value reads and writes, if it is one. */
  readonly source: unknown
  /** Whether it is a part of a pose, and so differs between the instances of a crowd, as a material does not. */
  isPosed = false
  /** Those that blend, by layer; then those that add. */
  feeds: Feed[] = []
  /** The address of the value's own numbers, then of those that were last written, then of a line between two keys. */
  readonly #kept: number
  readonly #size: number
  #blending = 0
  #held = false
  /** The only feed, if it has the whole value to itself, and the address of its controller's record. */
  #soleAt = 0
  #sole: Feed | undefined = undefined

  constructor(value: Value, source?: unknown) {
    this.value = value
    this.source = source
    this.#kept = claimCells(this, 4 * value.size + 2)
    this.#size = value.size
    reserveScratch(value.size)
  }

  add(feed: Feed): void {
    reserveScratch(feed.curve.size)
    this.#arrange([...this.feeds, feed])
  }

  remove(track: Track): void {
    this.#arrange(this.feeds.filter((feed) => feed.track !== track))
    if (this.feeds.length === 0) this.apply(LAST_FRAME)
  }

  /** The numbers that the value has when no track is active. */
  ownNumbers(): Float64Array {
    const own = cells.slice(this.#kept, this.#kept + this.value.size)
    if (!this.#held) this.value.get(own)
    return own
  }

  apply(moment: Moment): void {
    const { value } = this
    const size = this.#size
    const own = this.#kept
    const written = own + size
    const { result } = scratch
    // Whatever differs from the last write was set by the program, and is the value's own from now on.
    value.get(result)
    for (let c = 0; c < size; c++)
      if (!this.#held || result[c] !== cells[written + c]) cells[own + c] = result[c]

    const isSole = this.#sole !== undefined && moment === LAST_FRAME && cells[this.#soleAt + INFLUENCE] >= 1
    let active = true
    if (isSole) this.#sampleSole()
    else active = this.#blend(moment)
    if (active || this.#held) value.set(result)
    if (active && !isSole && value.add && !this.#sole) value.add(scratch.delta)
    this.#held = active
    // Read back, because the property may round or clamp.
    if (active) value.get(result)
    for (let c = 0; c < size; c++) cells[written + c] = result[c]
  }

  /** Most frames stay between the same two keys. Where a straight line joins those, the record keeps it at hand. */
  #sampleSole(): void {
    const { result } = scratch
    const size = this.#size
    const span = this.#kept + 2 * size
    const time = cells[this.#soleAt + CLIP_TIME]
    if (!(time >= cells[span] && time < cells[span + 1])) {
      const sole = this.#sole!
      sole.locate(LAST_FRAME)
      sole.read(result)
      if (sole.curve instanceof Sequence && this.value.kind === 'numbers')
        sole.curve.copyLine(sole, cells, span)
      return
    }
    const fraction = (time - cells[span]) / (cells[span + 1] - cells[span])
    for (let c = 0, at = span + 2; c < size; c++, at++) result[c] = cells[at] + fraction * cells[at + size]
  }

  #blend(moment: Moment): boolean {
    const { value, feeds } = this
    for (let i = 0; i < feeds.length; i++) feeds[i].locate(moment)
    const { own, result, delta } = scratch
    for (let c = 0; c < value.size; c++) {
      own[c] = result[c] = cells[this.#kept + c]
      delta[c] = 0
    }
    let active = false
    for (let start = 0, end = 0; start < this.#blending; start = end) {
      while (end < this.#blending && feeds[end].track.layer === feeds[start].track.layer) end++
      if (blendLayer(value, feeds, start, end)) active = true
    }
    sortFeeds(feeds, this.#blending, feeds.length, true)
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
    this.#soleAt = first?.track.controller.at ?? 0
    cells[this.#kept + 2 * this.#size] = Infinity
  }
}
