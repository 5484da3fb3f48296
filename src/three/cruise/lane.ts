import type { Animator } from '../../core/animator'
import type { Playhead } from '../../core/curves/curve'
import type { Cruise } from '../../core/director'
import type { Controller } from '../../core/time/controller'

/** A looping controller as numbers: the five of its `Law`, and its duration. */
export const LAW = 6
/** Each row starts with the world times from which, and until which, its numbers hold. */
export const WINDOW = 2
/** Few enough that what `check` fetches is still in the cache for `advance`. */
const BATCH = 64

/**
 * Rows of numbers for animators that only loop on. A frame reads these in order, where it would otherwise
 * chase a few dozen pointers for each animator, and wait for memory at every one. It is only a cache: whatever
 * edits or reads a member first puts it out.
 */
export abstract class Lane<Member extends Animator<never>> {
  /** The world time that the members were last posed at. */
  time = 0
  readonly members: Member[] = []
  protected rows = new Float64Array(0)
  protected readonly stride: number
  /** Lists with an item for each member, kept in step with `members`. */
  protected readonly columns: unknown[][] = [this.members]
  protected readonly playhead: Playhead = { clipTime: 0.5, position: 0.5 }

  constructor(stride: number) {
    this.stride = stride
  }

  /** Takes an animator that has just been updated, if a row can stand for it. */
  admit(member: Member): boolean {
    const seat = this.members.length
    const at = seat * this.stride
    if (this.rows.length === at) {
      const rows = new Float64Array(Math.max(64, seat * 2) * this.stride)
      rows.set(this.rows)
      this.rows = rows
    }
    this.rows[at] = -Infinity
    this.rows[at + 1] = Infinity
    if (member.mover || !this.fill(member, at)) return false
    this.members.push(member)
    member.cruise = { lane: this, seat } satisfies Cruise
    return true
  }

  /** Gives a member's seat to the last one. */
  release(seat: number): void {
    const last = this.members.length - 1
    this.restore(seat)
    this.members[last].cruise!.seat = seat
    this.rows.copyWithin(seat * this.stride, last * this.stride, (last + 1) * this.stride)
    for (const column of this.columns) {
      column[seat] = column[last]
      column.pop()
    }
  }

  /** Poses the members at the clock's time. */
  run(now: { time: number }): void {
    this.time = now.time
    // Backwards, so that a member that leaves hands its seat to one that has been checked.
    for (let end = this.members.length; end > 0; end -= BATCH) {
      const start = Math.max(0, end - BATCH)
      for (let seat = end - 1, at = seat * this.stride; seat >= start; seat--, at -= this.stride) {
        const holds = now.time >= this.rows[at] && now.time < this.rows[at + 1]
        if (!holds || !this.check(seat)) this.members[seat].wake()
      }
      for (let seat = Math.min(end, this.members.length) - 1; seat >= start; seat--) this.advance(seat)
    }
  }

  /** Writes a controller's law at `at`, and narrows the window of the row at `row`. False if it has none. */
  protected writeLaw(controller: Controller, row: number, at: number): boolean {
    const law = controller.law()
    if (!law) return false
    this.rows.set([law.base, law.anchor, law.rate, law.time, law.stride, controller.duration], at)
    this.rows[row] = Math.max(this.rows[row], law.from)
    this.rows[row + 1] = Math.min(this.rows[row + 1], law.until)
    return true
  }

  /** Gives the very numbers that the controller's own `evaluate` would. */
  protected readLaw(at: number, out: Playhead): void {
    const { rows } = this
    const position = rows[at] + (rows[at + 1] + rows[at + 2] * (this.time - rows[at + 3])) * rows[at + 4]
    out.position = position
    out.clipTime = Math.max(0, position - Math.floor(position / rows[at + 5]) * rows[at + 5])
  }

  /** Fills in a row and adds to each column, or returns false having added to none. */
  protected abstract fill(member: Member, at: number): boolean

  /** Whether a member can stay. Kept short, so that the processor fetches many members' objects at once. */
  protected abstract check(seat: number): boolean

  protected abstract advance(seat: number): void

  /** Tells a leaving member's own objects what they have missed. */
  protected abstract restore(seat: number): void
}
