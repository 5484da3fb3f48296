import { cells } from '../../memory/cells'
import type { Clock } from '../../time/clock'
import { FADE, SINCE } from '../../time/fade'
import type { Group } from '../../time/group'
import { evaluated } from '../../time/moment'
import { CONTROLLER } from '../../time/playhead'
import type { Track } from '../../track'
import { ID, type Plan } from './plan'

/** Copies of cells: for each run its address, its length and its numbers. `owners` keeps the addresses theirs. */
class CellCopies {
  readonly #numbers: number[] = []
  readonly #owners: object[] = []

  add(owner: object, at: number, size: number): void {
    if (this.#owners.includes(owner)) return
    this.#owners.push(owner)
    this.#numbers.push(at, size)
    for (let i = at; i < at + size; i++) this.#numbers.push(cells[i])
  }

  /** Exchanges the copies with the cells. */
  swap(): void {
    const copies = this.#numbers
    for (let run = 0; run < copies.length; run += 2 + copies[run + 1])
      swap(cells, copies[run], copies, run + 2, copies[run + 1])
  }
}

function swap(
  numbers: Float64Array,
  at: number,
  copies: number[] | Float64Array,
  from: number,
  size: number,
): void {
  for (let i = 0; i < size; i++) [numbers[at + i], copies[from + i]] = [copies[from + i], numbers[at + i]]
}

/** A group, as far as its numbers are copied: a blend space's cells, or a transition's steps. */
type Copied = Group & { copyCells?(to: CellCopies): void; plans?: { whole: Plan } }

/**
 * What a step's offset was measured from. A live change of speed or blend value leaves no trace of the old one, so
 * without this a snapshot could not say how to measure the same offset again.
 */
export class Measurement {
  readonly id: number
  /** The bones that were half a turn apart. */
  readonly apart: readonly number[]
  /** The time that each track's clocks had. */
  readonly times = new Map<Clock, number>()
  readonly #cells = new CellCopies()
  readonly #steps: { plan: Plan; numbers: Float64Array }[] = []

  constructor(tracks: readonly Track[], plan: Plan, step: number, apart: readonly number[]) {
    this.id = plan.get(step, ID)
    this.apart = apart
    this.#copyStep(plan, plan.before(step))
    this.#copyStep(plan, step)
    for (let i = 0; i < tracks.length; i++) {
      const { controller, layer } = tracks[i]
      this.times.set(controller.clock, controller.clock.time).set(layer.fader.clock, layer.fader.clock.time)
      this.#cells.add(controller, controller.at, CONTROLLER)
      this.#cells.add(layer.fader, layer.fader.at, FADE)
      for (let group: Copied | undefined = controller.group; group; group = group.group) {
        const other = group.plans?.whole
        group.copyCells?.(this.#cells)
        if (!other || this.#steps.some((each) => each.plan === other)) continue
        evaluated.within = plan.get(step, SINCE)
        this.#copyStep(other, other.find())
      }
    }
  }

  /** Calls `read` while the numbers are as they were. */
  recall<Result>(read: () => Result): Result {
    this.#swap()
    try {
      return read()
    } finally {
      this.#swap()
    }
  }

  #copyStep(plan: Plan, step: number): void {
    this.#steps.push({ plan, numbers: plan.numbers.slice(step * plan.size, (step + 1) * plan.size) })
  }

  #swap(): void {
    this.#cells.swap()
    for (const { plan, numbers } of this.#steps)
      for (let step = plan.first; step < plan.end; step++)
        if (plan.get(step, ID) === numbers[ID])
          swap(plan.numbers, step * plan.size, numbers, 0, numbers.length)
  }
}
