import { cells, claimCells, NO_NUMBERS, withRoom } from '../../memory/cells'
import { FADE } from '../../time/fade'
import { WHOLE } from '../../time/moment'
import { LINE } from '../../time/line'

// A blend space's record starts with its phase, in cycles, as a line. Then come the fades of the value's x and y.
export const VALUE = LINE
/** The x and y that the shares are for. */
export const SHOWN = VALUE + 2 * FADE
/** Whether it has had a value, since the first is there at once. */
export const HAS_VALUE = SHOWN + 2
/** The place of the one clip in step whose markers fire, or -1. */
export const LEADER = HAS_VALUE + 1
/** Each clip's share of the weight; then how far each moves in one cycle, which is 0 if it keeps its own time. */
export const SHARES = LEADER + 1

/** A blend space's record, and those of a crowd's instances once they differ. */
export class BlendState {
  readonly size: number
  readonly at: number
  /** How many instances have records. */
  count = 0
  #instances = NO_NUMBERS

  /** The points that its shares are for. */
  readonly #points: readonly unknown[]

  constructor(points: readonly unknown[]) {
    this.#points = points
    this.size = SHARES + 2 * points.length
    this.at = claimCells(this, this.size)
  }

  /** The state for these points, which goes on from the same phases and values. */
  for(points: readonly unknown[]): BlendState {
    if (points === this.#points) return this
    const next = new BlendState(points)
    next.resize(this.count)
    for (let i = WHOLE; i < this.count; i++) {
      const [numbers, at, from] = [next.numbersOf(i), next.addressOf(i), this.addressOf(i)]
      numbers.set(this.numbersOf(i).subarray(from, from + SHARES), at)
      numbers[at + LEADER] = -1
      numbers[at + SHOWN] = NaN
    }
    return next
  }

  numbersOf(instance: number): Float64Array {
    return instance === WHOLE || instance >= this.count ? cells : this.#instances
  }

  addressOf(instance: number): number {
    return instance === WHOLE || instance >= this.count ? this.at : instance * this.size
  }

  /** Instances that join set out from where the whole is. */
  resize(count: number): void {
    const { at, size } = this
    this.#instances = withRoom(this.#instances, count * size)
    for (let i = this.count; i < count; i++) {
      this.#instances.set(cells.subarray(at, at + size), i * size)
      this.#instances[i * size + HAS_VALUE] = 0
    }
    this.count = count
  }
}
