import { lastStepOf, STEP_RATE } from '../modifiers/fixed-steps'
import type { Clock } from '../time/clock'
import type { SpringTable } from './spring-table'

/**
 * The most steps, of all instances together, that a frame takes to catch up. A crowd whose steps take longer than
 * they last would otherwise fall further behind with each frame.
 */
const MOST_CATCHING_UP = 16_384
/** Settling starts at a multiple of this, so that what is left of the start can't flicker from frame to frame. */
const STRIDE = STEP_RATE / 2
/** How far back it may go besides, where the past matters more or the cost less. */
const LONG_STRIDE = 10 * STEP_RATE

/** Which steps a frame takes. They are counted from time 0. */
export class StepPlan {
  readonly clock: Clock
  /** The times at which the frame begins and ends. */
  from = NaN
  time = NaN
  /** The last step before the frame, and the frame's own last. */
  before = NaN
  last = NaN
  /** The step from which springs that are not under way start, so as to settle by the end of the frame. */
  settleFrom = NaN
  #jumps = 0
  readonly #table: SpringTable
  readonly #instances: { readonly count: number } | undefined

  constructor(clock: Clock, table: SpringTable, instances: { readonly count: number } | undefined) {
    this.clock = clock
    this.#table = table
    this.#instances = instances
  }

  /** Moves on to the clock's time. Returns whether the springs can go on from where they are. */
  advance(isAtRest: boolean, isChanged: boolean): boolean {
    const { clock } = this
    const isSought = this.#jumps !== clock.jumps
    this.#jumps = clock.jumps
    this.from = this.time
    this.time = clock.time
    this.before = this.last
    this.last = lastStepOf(clock)
    // What woke a sleeping canvas holds from then on, and not for the time that it slept.
    if (isAtRest && clock.previous > this.from && clock.rate > 0) {
      this.before = Math.max(this.before, Math.min(Math.floor(clock.previous * STEP_RATE), this.last - 1))
      this.from = Math.max(this.from, this.before / STEP_RATE)
    }
    // A clock that does not run is told its time, in any order. No frame of it may depend on another.
    const isTold = clock.rate === 0 && (isChanged || this.time !== this.from)
    const isAdrift = this.time < this.from || this.last - this.before > STEP_RATE
    const earliest = this.last - Math.max(2, Math.floor(MOST_CATCHING_UP / (this.#instances?.count ?? 1)))
    this.before = Math.max(this.before, earliest)
    this.#findStart()
    if (isAdrift && !isSought && !isTold) this.settleFrom = Math.max(this.settleFrom, earliest)
    return !isSought && !isTold && !isAdrift
  }

  /** Nothing comes before time 0, for the times after it. */
  #findStart(): void {
    const { last } = this
    const { isHeld, settling } = this.#table
    const isAlone = !this.#instances
    // While time is scrubbed or runs backwards, each frame settles.
    const isRepeated = this.clock.rate === 0 || (this.time < this.from && this.time > this.from - 1)
    const stride = isHeld && isAlone ? LONG_STRIDE : STRIDE
    const first = Math.floor((last - settling) / stride) * stride
    const isFromZero = first < 0 || (isAlone && !isRepeated && last <= LONG_STRIDE)
    this.settleFrom = last >= 0 && isFromZero ? 0 : first
  }
}
