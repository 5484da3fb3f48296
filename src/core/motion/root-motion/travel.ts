import type { Layer } from '../../blending/layer'
import type { Clock } from '../../time/clock'
import { evaluated, Moment, Stretch } from '../../time/moment'
import { findStretch } from '../member-events'
import type { Passage, RootPath } from './root-path'
import { Shift } from './shift'

/** A track that has a say in where the character is. */
export interface Mover extends Passage {
  readonly path: RootPath | undefined
  readonly layer: Layer
  /** How much its layer's mask lets through. */
  readonly mask: number
  /** Where its controller stood in the last frame: for the whole, and then for each instance. At first, its beginning. */
  readonly seen: { positions: number[]; isFirst: boolean }
  influence: number
  layerWeight: number
}

/** Cells of the grid in a second. */
const RATE = 60
/** One frame that is longer than this many cells, over an hour, takes them several at a time. */
const MOST_CELLS = 2 ** 18

const way = /* @__PURE__ */ new Shift()
const mixed = /* @__PURE__ */ new Shift()
const blended = /* @__PURE__ */ new Shift()

/**
 * Sums the blended travel of clips. It does so on a grid that is fixed in time, never from frame to frame, so
 * the sum up to a moment is the same whichever frames led there.
 */
export class Travel {
  /** Layer by layer, from the bottom up. */
  movers: readonly Mover[] = []
  /** The first `#count` of these are the movers that are in play. */
  readonly #playing: Mover[] = []
  #count = 0
  readonly #stretch = new Stretch()
  readonly #present = new Moment()
  clock: Clock
  /** A time that lies on the grid. A twin's grid must fall where its original's does. */
  origin = 0
  /** What {@link measure} is to cover. Fractions go through fields, because V8 would box them as arguments. */
  from = 0.5
  to = 0.5
  #start = 0.5
  #end = 0.5

  constructor(clock: Clock) {
    this.clock = clock
  }

  /** Writes an instance's way from `from` to `to` to `out`. */
  measure(instance: number, out: Shift): void {
    const { clock } = this
    const movers = this.#playing
    const present = this.#present
    this.#stretch.clock = clock
    this.#stretch.instance = present.instance = instance
    out.clear()
    if (this.from !== this.to) this.#sumGrid(out)
    let hasLoose = false
    for (let i = 0; i < this.#count; i++) {
      const mover = movers[i]
      const { controller, seen } = mover
      this.#weigh(mover, present)
      while (seen.positions.length <= instance + 1) seen.positions.push(NaN)
      if (seen.isFirst) seen.positions[instance + 1] = evaluated.beginning
      const before = seen.positions[instance + 1]
      // Time that comes from an input, or from another clock, can't be evaluated for other moments.
      const isLoose = (controller.isPinned || controller.clock !== clock) && !Number.isNaN(before)
      mover.to = evaluated.position
      mover.from = isLoose ? before : mover.to
      hasLoose ||= isLoose
    }
    // Afterwards, since tracks may share a controller.
    for (let i = 0; i < this.#count; i++) movers[i].seen.positions[instance + 1] = movers[i].to
    if (hasLoose) this.#blend(out)
  }

  /** Like {@link measure}, for any stretch of the past, with the states that are out of play too. It notes nothing. */
  recall(instance: number, out: Shift): void {
    const { movers } = this
    for (this.#count = 0; this.#count < movers.length; this.#count++)
      this.#playing[this.#count] = movers[this.#count]
    this.#stretch.clock = this.clock
    this.#stretch.instance = instance
    out.clear()
    if (this.from !== this.to) this.#sumGrid(out)
  }

  /** Takes the whole's movers as seen where they are now. */
  skipToNow(): void {
    for (const mover of this.movers) {
      this.#weigh(mover, this.#present)
      mover.seen.positions[0] = evaluated.position
      mover.seen.isFirst = false
    }
  }

  /** Goes before a frame's measuring, with the number of instances. */
  listPlaying(count: number): void {
    const { movers } = this
    this.#count = 0
    for (let i = 0; i < movers.length; i++) {
      const { controller, seen } = movers[i]
      if (controller.isInPlay) this.#playing[this.#count++] = movers[i]
      else seen.positions.fill(NaN)
      if (seen.positions.length > 0) seen.isFirst = false
      // Instances that have left may come back at any time.
      if (seen.positions.length > count + 1) seen.positions.length = count + 1
    }
  }

  /** Notes a mover's weights at a moment, and leaves its controller's evaluation in `evaluated`. */
  #weigh(mover: Mover, moment: Moment): void {
    mover.layer.evaluate(moment)
    mover.layerWeight = evaluated.fade
    mover.controller.evaluate(moment)
    mover.influence = evaluated.influence
  }

  #sumGrid(out: Shift): void {
    const early = Math.min(this.from, this.to)
    const late = Math.max(this.from, this.to)
    const { origin } = this
    const first = Math.floor((early - origin) * RATE)
    const last = Math.floor((late - origin) * RATE)
    const stride = Math.ceil((last - first) / MOST_CELLS)
    // Back to the grid, along it, and off it again.
    this.#start = origin + first / RATE
    this.#end = early
    this.#sum(out)
    out.invert()
    for (let cell = first; cell < last; cell += stride) {
      this.#start = origin + cell / RATE
      this.#end = origin + Math.min(cell + stride, last) / RATE
      this.#sum(out)
    }
    this.#start = origin + last / RATE
    this.#end = late
    this.#sum(out)
    if (this.to < this.from) out.invert()
  }

  /** Goes on from `#start` to `#end`, in pieces that end wherever something enters, leaves or starts again. */
  #sum(out: Shift): void {
    const { clock } = this
    const movers = this.#playing
    const stretch = this.#stretch
    while (this.#start < this.#end) {
      const start = this.#start
      let end = this.#end
      stretch.within = start
      for (let i = 0; i < this.#count; i++) {
        if (movers[i].controller.clock !== clock) continue
        findStretch(movers[i].controller, stretch)
        if (stretch.until < end) end = stretch.until
      }
      for (let i = 0; i < this.#count; i++) {
        const mover = movers[i]
        const { controller } = mover
        mover.from = mover.to = 0
        stretch.time = (start + end) / 2
        this.#weigh(mover, stretch)
        if (mover.influence === 0 || !mover.path || controller.clock !== clock) continue
        stretch.time = start
        controller.evaluate(stretch)
        mover.from = evaluated.position
        stretch.time = end
        controller.evaluate(stretch)
        mover.to = evaluated.position
      }
      this.#blend(out)
      this.#start = end
    }
  }

  /** Goes on by the movers' passages, blended by the rule that blends their poses. */
  #blend(out: Shift): void {
    const movers = this.#playing
    blended.clear()
    for (let i = 0; i < this.#count;) {
      const { layer, layerWeight: weight } = movers[i]
      let total = 0
      let shown = 0
      mixed.clear()
      for (; i < this.#count && movers[i].layer === layer; i++) {
        const mover = movers[i]
        const share = mover.influence * mover.mask
        total += mover.influence
        shown += share
        if (share === 0 || !mover.path || mover.from === mover.to) continue
        mover.path.measure(mover, way)
        mixed.x += way.x * share
        mixed.y += way.y * share
        mixed.z += way.z * share
        mixed.turn += way.turn * share
      }
      if (total === 0) continue
      const isMix = layer.blend === 'mix'
      const share = isMix ? weight / Math.max(1, total) : weight
      const below = 1 - (isMix ? share * shown : (weight * shown) / total)
      blended.x = blended.x * below + mixed.x * share
      blended.y = blended.y * below + mixed.y * share
      blended.z = blended.z * below + mixed.z * share
      blended.turn = blended.turn * below + mixed.turn * share
    }
    out.append(blended)
  }
}
