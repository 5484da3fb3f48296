import type { Curve, Playhead } from '../../../core/curves/curve'
import type { Sequence } from '../../../core/curves/sequence'
import type { AuthoredController } from './authored-controller'
import type { Drive } from './targets'
import { follow, type Timing, type Weighted } from './timing'

/** One track of a sum. */
export interface Term {
  timing: Timing
  sequence: Sequence
  /** Room for one value of the sequence. */
  sample: Float64Array
  /** Stands in for the timing, on a character whose program can reach it. */
  controller: AuthoredController | undefined
}

const here: Weighted = { clipTime: 0.5, position: 0.5, influence: 0.5 }

/** Leaves the term's sequence time and weight in `here`. */
function locate(term: Term, at: Playhead): void {
  const { controller } = term
  follow(term.timing, at, here)
  if (!controller) {
    here.influence *= term.timing.weight
    return
  }
  controller.tick()
  if (!controller.followsPosition) here.clipTime = here.position = controller.position
  here.influence = controller.influence * (controller.followsInterval ? here.influence : 1)
}

/** M3G's blend: the plain sum of weight times value, then the property's limits. At rest when nothing is active. */
export class SummedCurve implements Curve {
  readonly size: number
  readonly duration: number
  readonly loop: boolean
  readonly #drive: Drive
  readonly #terms: Term[]
  readonly #sum: Float64Array

  constructor(drive: Drive, terms: Term[], duration: number) {
    this.size = drive.size ?? drive.rest.length
    this.duration = duration
    this.loop = terms.some((term) => term.timing.runsOn)
    this.#drive = drive
    this.#terms = terms
    this.#sum = new Float64Array(drive.rest.length)
  }

  read(at: Playhead, out: Float64Array): void {
    const { rest, convert, property } = this.#drive
    const sum = this.#sum
    let active = false
    for (let c = 0; c < sum.length; c++) sum[c] = 0
    for (let t = 0; t < this.#terms.length; t++) {
      const { sequence, sample } = this.#terms[t]
      locate(this.#terms[t], at)
      if (here.influence === 0) continue
      active = true
      sequence.read(here, sample)
      // One number is a uniform scale. Morph weights that the keys leave out are 0.
      const uniform = sample.length === 1 && property !== 'morphWeights'
      const count = uniform ? sum.length : Math.min(sum.length, sample.length)
      for (let c = 0; c < count; c++) sum[c] += here.influence * sample[uniform ? 0 : c]
    }
    if (!active) for (let c = 0; c < sum.length; c++) sum[c] = rest[c]
    convert?.(sum)
    for (let c = 0; c < this.size; c++) out[c] = sum[c]
  }

  steadyFor(at: Playhead, forwards: boolean): number {
    let steady = Infinity
    for (let t = 0; t < this.#terms.length && steady > 0; t++) {
      const { sequence, timing, controller } = this.#terms[t]
      const { speed, runsOn, from, until } = timing
      // Nothing tells a curve that runs on when the clip's seam will come.
      if (runsOn !== this.loop) return 0
      const time = runsOn ? at.position : at.clipTime
      if (forwards ? time < until : time >= from) {
        const edge = forwards ? (time < from ? from : until) : time >= until ? until : from
        steady = Math.min(steady, Math.abs(edge - time))
      }
      locate(this.#terms[t], at)
      if (here.influence === 0 || speed === 0 || controller?.followsPosition === false) continue
      const ahead = sequence.steadyFor(here, forwards === speed > 0)
      steady = Math.min(steady, ahead / Math.abs(speed))
    }
    return steady
  }
}
