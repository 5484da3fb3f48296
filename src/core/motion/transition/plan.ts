import { NO_NUMBERS, withRoom } from '../../memory/cells'
import { FADE, SINCE, SPAN } from '../../time/fade'
import { evaluated, WHOLE } from '../../time/moment'
import { LINE } from '../../time/line'
import type { Easing } from './transition-options'

// A step is one change of state, with all that it needs of the past, so any moment can be evaluated from its step
// alone. It starts with its progress, as a fade from 0 to 1.
export const ID = FADE
export const STATE = ID + 1
/** Where a one-shot goes back to, or -1. */
export const HOME = STATE + 1
export const IS_INERTIAL = HOME + 1
/** Whether bones set out from the pose and velocity of the step before, where mixing would make them jump. */
export const CARRIES = IS_INERTIAL + 1
/** Whether that goes for every bone, rather than for those that the states hold half a turn apart. */
export const CARRIES_ALL = CARRIES + 1
const ENTRIES = CARRIES_ALL + 1

// Then comes each state's latest entry. A one-shot runs along the line that the entry starts with.
/** The state's weight when the step began. */
export const WEIGHT = LINE
export const IS_ENTERED = WEIGHT + 1
/** What a loop adds to its own position. */
export const SHIFT = IS_ENTERED + 1
/** When a one-shot reaches its end. */
export const ENDS_AT = SHIFT + 1
/** For what can't be carried over as a pose: the fade of how far a restart has still to wind the playhead back. */
export const REWIND = ENDS_AT + 1
const ENTRY = REWIND + FADE

/**
 * Round durations put the ends of fades and one-shots right on frames, where rounding would decide what a request
 * meets, and decide it differently on each clock. So times that lie this near count as the same.
 */
export const INSTANT = 1e-6
/** For the same reason a one-shot hands back this much before its end. */
export const LEAD = 1e-9

/** How many past steps are kept once there is live input. Scrubbing further back shows the oldest. */
export const MEMORY = 64
/** The same for each instance of a crowd, apart from steps that interrupted one another. */
const INSTANCE_MEMORY = 8
let steps = 0

/** The steps of a transition, for the whole or for one instance: those asked for, and those that follow from them. */
export class Plan {
  readonly instance: number
  numbers = NO_NUMBERS
  /** The size of a step. Steps go by their index, from `first` until just before `end`. */
  size = ENTRIES
  first = 0
  end = 0
  /** The step that was found last, and the one that the last frame showed. */
  index = 0
  shown = 0
  /** That step's id, or 0 once the plan has been made anew. */
  shownId = 0
  /** The state that listeners were last told of; -1 before the first frame. */
  announced = -1
  easings: Easing[] = []
  /** Whether live input has left a past that the rules alone would not give. */
  hasHistory = false
  /** Whether it has to be planned again, and whether it is on the list of those that a frame looks at. */
  isStale = true
  isBusy = false

  constructor(instance: number) {
    this.instance = instance
  }

  /** A plan for one instance that has followed this one so far. */
  copyFor(instance: number): Plan {
    const { numbers, easings } = this
    const copies = { numbers: numbers.slice(0, this.end * this.size), easings: [...easings] }
    return Object.assign(new Plan(instance), this, copies, { instance, isBusy: false })
  }

  get(step: number, cell: number): number {
    return this.numbers[step * this.size + cell]
  }

  /** The address of a state's entry in a step. */
  entryOf(step: number, state: number): number {
    return step * this.size + ENTRIES + state * ENTRY
  }

  /** The step in force at `evaluated.within`. */
  find(): number {
    const { numbers, size, first, end } = this
    const time = evaluated.within
    let index = Math.max(first, Math.min(this.index, end - 1))
    while (index > first && numbers[index * size + SINCE] > time) index--
    while (index < end - 1 && numbers[(index + 1) * size + SINCE] <= time) index++
    return (this.index = index)
  }

  /** The last step that began earlier than this one, or -1. */
  before(step: number): number {
    let earlier = step - 1
    while (earlier >= this.first && !(this.get(earlier, SINCE) < this.get(step, SINCE) - INSTANT)) earlier--
    return earlier < this.first ? -1 : earlier
  }

  /** Whether a step is carrying the old pose over at `evaluated.time`. */
  isCarrying(step: number): boolean {
    const { numbers } = this
    const at = step * this.size
    return numbers[at + CARRIES] === 1 && evaluated.time < numbers[at + SINCE] + numbers[at + SPAN] - INSTANT
  }

  /** Whether a step began while the one before was still carrying. */
  interrupts(step: number): boolean {
    const before = this.before(step)
    evaluated.time = this.get(step, SINCE)
    return before >= 0 && this.isCarrying(before)
  }

  /** Adds a step with the entries of the last, if there is one, and returns it. */
  push(): number {
    const { size, first } = this
    if (first > 0 && (this.end + 1) * size > this.numbers.length) {
      this.numbers.copyWithin(0, first * size, this.end * size)
      this.easings.copyWithin(0, first)
      this.first = 0
      this.end -= first
      this.shown -= first
    }
    const at = this.end * size
    this.numbers = withRoom(this.numbers, Math.max(at + size, 3 * size))
    if (this.end > this.first) this.numbers.copyWithin(at, at - size, at)
    else this.numbers.fill(0, at, at + size)
    this.numbers[at + ID] = steps = (steps % 2 ** 30) + 1
    return this.end++
  }

  /** Forgets the steps after one, and those long before it. */
  keepUntil(step: number): void {
    let chain = step
    while (this.instance !== WHOLE && this.get(chain, CARRIES) && this.interrupts(chain))
      chain = this.before(chain)
    const oldest = this.instance === WHOLE ? 0 : Math.min(step - INSTANCE_MEMORY, this.before(chain))
    this.end = step + 1
    this.first = Math.max(this.first, step - MEMORY, oldest)
    this.shown = Math.max(this.first, Math.min(this.shown, step))
    this.numbers[this.first * this.size + CARRIES] = 0
  }

  /** Makes room in each step for this many states. */
  widen(states: number): void {
    const { numbers, size } = this
    if (ENTRIES + states * ENTRY <= size) return
    this.size = ENTRIES + states * ENTRY
    this.numbers = new Float64Array(this.end * this.size)
    for (let step = this.first; step < this.end; step++)
      this.numbers.set(numbers.subarray(step * size, (step + 1) * size), step * this.size)
  }
}
