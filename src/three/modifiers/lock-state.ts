import { Vec } from '../../core/constraints/vec'

/** A step over the ground, and a turn about the ankle in radians, in model space. */
export class Displacement extends Vec {
  twist = NaN

  clear(): this {
    this.x = this.y = this.z = this.twist = 0
    return this
  }

  override copy(other: Displacement): this {
    this.twist = other.twist
    return super.copy(other)
  }
}

/** All that a foot's lock remembers of one frame. */
export class LockState {
  time = NaN
  /** A foot that is `lifted` was let go by its clip, and one that is `stepping` because it was out of reach. */
  phase: 'free' | 'held' | 'lifted' | 'stepping' = 'free'
  /** How far the foot is from where the animation has it. */
  readonly offset = new Displacement()
  /** While held: which of the sole's points is, its place in the world, and a place there straight to its side. */
  pivot = 0
  readonly anchor = new Vec()
  readonly beside = new Vec()
  /** Once let go: when that was, the offset then and its rate of change, and how high the way back arches. */
  since = NaN
  readonly from = new Displacement()
  readonly velocity = new Displacement()
  arch = NaN

  copy(other: LockState): void {
    this.time = other.time
    this.phase = other.phase
    this.offset.copy(other.offset)
    this.pivot = other.pivot
    this.anchor.copy(other.anchor)
    this.beside.copy(other.beside)
    this.since = other.since
    this.from.copy(other.from)
    this.velocity.copy(other.velocity)
    this.arch = other.arch
  }
}
