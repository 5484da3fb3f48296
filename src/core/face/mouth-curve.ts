import type { Feed } from '../blending/feed'
import type { Curve, Playhead } from '../curves/curve'
import { withRoom } from '../memory/cells'
import type { Clock } from '../time/clock'
import { WHOLE } from '../time/moment'

/** What moves a mouth: timed sounds, or a voice. */
export interface Mouth {
  readonly duration: number
  /** How long a change of shape takes. */
  readonly transition: number
  /** Counts the times that it has jumped, as when speech is cut off. */
  readonly breaks: number
  /** Writes the influence of a shape, given its amount in each viseme. */
  read(at: Playhead, amounts: Float64Array, out: Float64Array): void
  steadyFor(at: Playhead, forwards: boolean): number
}

/** False for a timeline that is given its time, where a frame must be the same whatever came before. */
export const runsByItself = (clock: Clock): boolean => clock.defaultStart === clock.time

// What a curve last gave, and when; the breaks and the seeks by then; how far the last break moved it, and when.
const SHOWN = 0
const SHOWN_AT = 1
const BREAKS = 2
const JUMPS = 3
const GAP = 4
const SINCE = 5
const RECORD = 6

/**
 * One shape's influence through a speech. It reads the unwrapped time, so it plays cues that come later. It eases over
 * a break on the stage's time, because the audio's often stops at that very moment.
 */
export class MouthCurve implements Curve {
  readonly size = 1
  readonly loop = true
  readonly #mouth: Mouth
  readonly #amounts: Float64Array
  /** For each controller that plays it: a record for the whole, and then one for each instance. */
  readonly #records = new WeakMap<object, Float64Array<ArrayBuffer>>()
  #clock: Clock | undefined = undefined
  #easesUntil = -Infinity

  constructor(mouth: Mouth, amounts: Float64Array) {
    this.#mouth = mouth
    this.#amounts = amounts
  }

  get duration(): number {
    return this.#mouth.duration
  }

  /** Whether it is still on its way from what it showed before a break. */
  get isEasing(): boolean {
    return this.#clock !== undefined && this.#clock.time < this.#easesUntil
  }

  read(at: Playhead, out: Float64Array): void {
    this.#mouth.read(at, this.#amounts, out)
    if ((at as Feed).track) this.#ease(at as Feed, out)
  }

  steadyFor(at: Playhead, forwards: boolean): number {
    return this.isEasing ? 0 : this.#mouth.steadyFor(at, forwards)
  }

  #ease({ track: { controller }, instance }: Feed, out: Float64Array): void {
    const { breaks, transition } = this.#mouth
    const clock = controller.clock.root
    const at = (instance - WHOLE) * RECORD
    let records = this.#records.get(controller)
    if (!records || records.length < at + RECORD)
      this.#records.set(controller, (records = withRoom(records ?? new Float64Array(), at + RECORD)))
    // The count of seeks is kept from 1, so that a new record counts as a seek too.
    if (records[at + JUMPS] !== controller.clock.jumps + 1 || clock.time < records[at + SHOWN_AT]) {
      records[at + GAP] = 0
      this.#easesUntil = -Infinity
    } else if (records[at + BREAKS] !== breaks && runsByItself(controller.clock)) {
      records[at + GAP] = records[at + SHOWN] - out[0]
      records[at + SINCE] = Math.max(records[at + SHOWN_AT], clock.previous)
    }
    const left = 1 - (clock.time - records[at + SINCE]) / transition
    if (records[at + GAP] !== 0 && left > 0) {
      out[0] = Math.max(0, out[0] + records[at + GAP] * left * left * (3 - 2 * left))
      this.#clock = clock
      this.#easesUntil = records[at + SINCE] + transition
    }
    records[at + SHOWN] = out[0]
    records[at + SHOWN_AT] = clock.time
    records[at + BREAKS] = breaks
    records[at + JUMPS] = controller.clock.jumps + 1
  }
}
