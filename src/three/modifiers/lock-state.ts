import { Vec } from '../../core/constraints/vec'

/** How long a foot takes to rejoin the animation, in seconds. */
export const RELEASE = 0.2
/** As parts of the leg's length: how high the way back arches at most, and how far a radian of twist moves a foot. */
const HIGHEST_ARCH = 0.12
const FOOT = 0.25

const drift = /* @__PURE__ */ new Vec()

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
  /** How far the foot is from where the animation has it, and how fast that changed while it was held. */
  readonly offset = new Displacement()
  readonly velocity = new Displacement()
  /** Which of the sole's points was last held, its place in the world, and a place there straight to its side. */
  pivot = 0
  readonly anchor = new Vec()
  readonly beside = new Vec()
  /** Once let go: when that was, the offset then, how high the way back arches, and how much of it is done. */
  since = NaN
  readonly from = new Displacement()
  arch = NaN
  progress = NaN
  /** How much of the lock still shows, and how far the hips had to drop when the foot was last held. */
  share = NaN
  drop = NaN

  copy(other: LockState): void {
    this.time = other.time
    this.phase = other.phase
    this.offset.copy(other.offset)
    this.velocity.copy(other.velocity)
    this.pivot = other.pivot
    this.anchor.copy(other.anchor)
    this.beside.copy(other.beside)
    this.since = other.since
    this.from.copy(other.from)
    this.arch = other.arch
    this.progress = other.progress
    this.share = other.share
    this.drop = other.drop
  }

  /** Leaves the foot to the animation. */
  free(): void {
    this.phase = 'free'
    this.since = -Infinity
    this.progress = 1
    this.share = this.drop = 0
    this.offset.clear()
  }

  hold(): void {
    if (this.phase !== 'held') this.velocity.clear()
    this.phase = 'held'
    this.since = -Infinity
    this.progress = this.share = 1
  }

  measureVelocity(before: LockState): void {
    const { offset, velocity } = this
    const rate = 1 / (this.time - before.time)
    velocity.x = (offset.x - before.offset.x) * rate
    velocity.y = (offset.y - before.offset.y) * rate
    velocity.z = (offset.z - before.offset.z) * rate
    velocity.twist = (offset.twist - before.offset.twist) * rate
  }

  letGo(phase: 'lifted' | 'stepping', { legLength }: { readonly legLength: number }): void {
    const { offset } = this
    this.phase = phase
    this.since = this.time
    this.from.copy(offset)
    let way = (drift.copy(this.velocity).normalize().size * RELEASE) / 2
    way += drift.copy(offset).normalize().size + Math.abs(offset.twist) * FOOT * legLength
    this.arch = Math.min(HIGHEST_ARCH * legLength, way / 2)
  }

  /** The offset goes on changing as it did, so that the foot sets off from rest, while it fades away. */
  fade(): void {
    const { offset, from, velocity } = this
    const time = this.time - this.since
    if (!(time < RELEASE)) return this.free()
    const progress = (this.progress = time / RELEASE)
    const share = (this.share = 1 - progress * progress * (3 - 2 * progress))
    offset.x = (from.x + velocity.x * time) * share
    offset.y = (from.y + velocity.y * time) * share
    offset.z = (from.z + velocity.z * time) * share
    offset.twist = (from.twist + velocity.twist * time) * share
  }
}
