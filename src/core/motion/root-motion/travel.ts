import type { LayerPlan } from '../../posing/poser'
import type { Clock } from '../../time/clock'
import { findStretch, newStretch } from '../membership'
import type { Passage, RootPath } from './root-path'
import { Shift } from './shift'

/** A track that has a say in where the character is. */
export interface Mover extends Passage {
  readonly path: RootPath | undefined
  readonly plan: LayerPlan
  /** How much its layer's mask lets through. */
  readonly mask: number
  /** Where its controller stood in the last frame. */
  readonly seen: { position: number }
}

/** Cells of the grid in a second. */
const RATE = 60
/** One frame that is longer than this many cells, over an hour, takes them several at a time. */
const MOST_CELLS = 2 ** 18

const stretch = /* @__PURE__ */ newStretch()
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
  clock: Clock
  /** What {@link measure} is to cover. Fractions go through fields, because V8 would box them as arguments. */
  from = 0.5
  to = 0.5
  #start = 0.5
  #end = 0.5

  constructor(clock: Clock) {
    this.clock = clock
  }

  /** Writes the way from `from` to `to` to `out`. The controllers stand at the clock's time, before and after. */
  measure(out: Shift): void {
    const { movers, clock } = this
    out.clear()
    if (this.from !== this.to) this.#sumGrid(out)
    let hasLoose = false
    for (let i = 0; i < movers.length; i++) {
      const mover = movers[i]
      const { controller, seen, plan } = mover
      controller.evaluate(controller.clock)
      plan.layer.fader.evaluate(plan.layer.clock)
      // Time that comes from an input, or from another clock, can't be evaluated for other moments.
      const isLoose = (controller.isPinned || controller.clock !== clock) && !Number.isNaN(seen.position)
      mover.to = controller.position
      mover.from = isLoose ? seen.position : mover.to
      hasLoose ||= isLoose
    }
    for (let i = 0; i < movers.length; i++) movers[i].seen.position = movers[i].to
    if (hasLoose) this.#blend(out)
  }

  #sumGrid(out: Shift): void {
    const early = Math.min(this.from, this.to)
    const late = Math.max(this.from, this.to)
    const first = Math.floor(early * RATE)
    const last = Math.floor(late * RATE)
    const stride = Math.ceil((last - first) / MOST_CELLS)
    // Back to the grid, along it, and off it again.
    this.#start = first / RATE
    this.#end = early
    this.#sum(out)
    out.invert()
    for (let cell = first; cell < last; cell += stride) {
      this.#start = cell / RATE
      this.#end = Math.min(cell + stride, last) / RATE
      this.#sum(out)
    }
    this.#start = last / RATE
    this.#end = late
    this.#sum(out)
    if (this.to < this.from) out.invert()
  }

  /** Goes on from `#start` to `#end`, in pieces that end wherever something enters, leaves or starts again. */
  #sum(out: Shift): void {
    const { movers, clock } = this
    while (this.#start < this.#end) {
      const start = this.#start
      let end = this.#end
      stretch.within = start
      for (let i = 0; i < movers.length; i++) {
        if (movers[i].controller.clock !== clock) continue
        findStretch(movers[i].controller, stretch)
        if (stretch.until < end) end = stretch.until
      }
      for (let i = 0; i < movers.length; i++) {
        const mover = movers[i]
        const { controller, plan } = mover
        mover.from = mover.to = 0
        stretch.time = (start + end) / 2
        if (plan.layer.clock === clock) plan.layer.fader.evaluate(stretch)
        if (controller.clock !== clock) continue
        controller.evaluate(stretch)
        const { influence } = controller
        if (influence === 0 || !mover.path) continue
        stretch.time = start
        controller.evaluate(stretch)
        mover.from = controller.position
        stretch.time = end
        controller.evaluate(stretch)
        mover.to = controller.position
        controller.influence = influence
      }
      this.#blend(out)
      this.#start = end
    }
  }

  /** Goes on by the movers' passages, blended by the rule that blends their poses. */
  #blend(out: Shift): void {
    const { movers } = this
    blended.clear()
    for (let i = 0; i < movers.length;) {
      const { plan } = movers[i]
      let total = 0
      let shown = 0
      mixed.clear()
      for (; i < movers.length && movers[i].plan === plan; i++) {
        const mover = movers[i]
        const weight = mover.controller.influence * mover.mask
        total += mover.controller.influence
        shown += weight
        if (weight === 0 || !mover.path || mover.from === mover.to) continue
        mover.path.measure(mover, way)
        mixed.x += way.x * weight
        mixed.y += way.y * weight
        mixed.z += way.z * weight
        mixed.turn += way.turn * weight
      }
      if (total === 0) continue
      const weight = Math.min(1, plan.layer.fader.value)
      const isMix = plan.layer.blend === 'mix'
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
