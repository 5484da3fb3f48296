import type { Limb } from '../../core/constraints/limb'
import { Vec } from '../../core/constraints/vec'
import type { Skeleton } from '../../core/skeleton'
import type { Clock } from '../../core/time/clock'
import { fromAnchor, keepToAnchor, setAnchor } from './anchor'
import { AnimatedFoot } from './animated-foot'
import { LockState, RELEASE, type Displacement } from './lock-state'
import type { ModelSpace } from './model-space'
import { Sole } from './sole'
import { Stance } from './stance'

const LONGEST_FRAME = 1 / 30
/** What a held foot may ask for: a drop of the hips and an offset, as parts of the leg's length, and radians of twist. */
const MOST_DROP = 0.13
const MOST_OFFSET = 0.6
const MOST_TWIST = 1.1
/** The part of those at which it steps if the others stand, and the multiple that it never passes on its way back. */
const EARLY = 0.65
const OVERSHOOT = 1.4
/** As parts of the leg's length: the heights of a foot that lands, of one that has left, and of one that just clears. */
const LANDS = 0.1
const LEAVES = 0.14
const CLEARS = 0.025
/** The least slope on which a foot leaves its print. */
const CLIMB = 0.6
/** An offset of more leg lengths than this means that the character was put somewhere else. */
const TELEPORT = 1.5

const foot = /* @__PURE__ */ new AnimatedFoot()
const point = /* @__PURE__ */ new Vec()

/**
 * Holds one foot in the world while its clips have it on the ground. Each frame's state follows from that of the
 * frame before, so a frame can be posed again after the program has moved the character, and nothing lags.
 */
export class FootLock {
  /** How far the foot must rise and the hips drop, in model units. */
  raise = 0.5
  drop = 0.5
  readonly #before = new LockState()
  readonly #now = new LockState()
  readonly #skeleton: Skeleton<never>
  readonly #limb: Limb
  readonly #stance: Stance
  readonly #length: number
  /** How far above the least height the way back has it. */
  #lift = 0.5
  #jumps = 0

  constructor(skeleton: Skeleton<never>, limb: Limb, legLength: number) {
    const { workspace, rig } = skeleton
    this.#skeleton = skeleton
    this.#limb = limb
    this.#length = legLength
    this.#stance = workspace.share(`stance ${limb.tip}`, () => new Stance(new Sole(rig, limb.tip, legLength)))
    this.forget()
  }

  get offset(): Displacement {
    return this.#now.offset
  }

  get isHeld(): boolean {
    return this.#now.phase === 'held'
  }

  /** Whether the foot is on its way back at a clock's time. */
  isReturning(clock: Clock): boolean {
    return clock.time < this.#now.since + RELEASE
  }

  /** Whether time alone has changed it since it was last posed. */
  isBehind(clock: Clock): boolean {
    const { time, since } = this.#now
    return this.#jumps !== clock.jumps || clock.time < time || (clock.time > time && time < since + RELEASE)
  }

  /** The next frame starts from the animation. */
  forget(): void {
    this.#now.free()
    this.#before.copy(this.#now)
    this.raise = this.drop = 0
  }

  /** Goes before any foot's {@link update}, so that each finds the others as the last frame left them. */
  begin(clock: Clock): void {
    if (this.#jumps !== clock.jumps || clock.time < this.#now.time) this.forget()
    else if (clock.time > this.#now.time) this.#before.copy(this.#now)
    this.#jumps = clock.jumps
    this.#now.copy(this.#before)
    this.#now.time = clock.time
  }

  /** Works out the offset, `raise` and `drop` for the animated pose that is in the workspace. */
  update(space: ModelSpace, areAllHeld: boolean): void {
    const now = this.#now
    const stance = this.#stance
    const length = this.#length
    stance.read(this.#skeleton)
    foot.read(this.#skeleton.workspace, this.#limb, stance.sole)
    const isDown =
      stance.isDown && foot.height < (this.isHeld ? LEAVES : LANDS) * length && foot.side.size > 0.3

    if (this.isHeld && !isDown) {
      // It left the ground between the frames, and what the clip has done with it since is no slide.
      now.letGo('lifted', stance.sole)
      now.since = Math.max(this.#before.time, now.time - LONGEST_FRAME)
    }
    if (this.isHeld) keepToAnchor(foot, now, space)
    else now.fade()
    this.#limit()
    this.#findRaise(space)
    this.#findDrop()

    if (this.isHeld) {
      const { size, twist } = now.offset
      const strain = Math.max(
        now.drop / MOST_DROP,
        size / MOST_OFFSET,
        (length * Math.abs(twist)) / MOST_TWIST,
      )
      now.measureVelocity(this.#before)
      if (strain > (areAllHeld ? EARLY : 1) * length) now.letGo('stepping', stance.sole)
      else if (foot.pivot !== now.pivot) setAnchor(foot, now, space)
    } else if (isDown && this.#lift + this.drop < (CLEARS / 2) * length) {
      if (now.phase === 'stepping' && now.progress < 0.5) return
      // It comes right down, since a demand canvas may draw no other frame.
      setAnchor(foot, now, space)
      this.#findRaise(space)
      this.#findDrop()
    }
  }

  /** Cuts down an offset that no leg could follow, and leaves its length in its `size`. */
  #limit(): void {
    const offset = this.#now.offset.normalize()
    if (!(offset.size < TELEPORT * this.#length) && this.isHeld) return this.forget()
    offset.size = Math.min(offset.size, OVERSHOOT * MOST_OFFSET * this.#length)
    offset.x *= offset.size
    offset.y *= offset.size
    offset.z *= offset.size
    offset.twist = Math.max(-OVERSHOOT * MOST_TWIST, Math.min(OVERSHOOT * MOST_TWIST, offset.twist))
  }

  /** A foot that has been let go rises as it leaves its print, and arches on its way back, so that it never drags. */
  #findRaise(space: ModelSpace): void {
    const { progress, arch } = this.#now
    const { least, depth } = this.#stance
    this.#lift = 0
    if (progress < 1) {
      const away = fromAnchor(foot, this.#now, space).normalize().size
      const clear = Math.min(CLIMB * away, CLEARS * this.#length) * (1 - progress ** 4)
      this.#lift = Math.max(arch * Math.sin(Math.PI * progress), depth + clear - least)
    }
    this.raise = Math.max(0, least + this.#lift - foot.height)
  }

  /** How far the hip must come down for the leg to reach. */
  #findDrop(): void {
    const now = this.#now
    const { up, reach } = foot
    point.span(foot.hip, foot.ankle).add(now.offset)
    const below = -(point.x * up.x + point.y * up.y + point.z * up.z) - this.raise
    const across = point.flatten(up).normalize().size
    const needed = Math.max(0, below - Math.sqrt(Math.max(0, reach * reach - across * across)))
    const most = MOST_DROP * this.#length
    if (this.isHeld) now.drop = needed
    // Once it is let go the hips come back steadily, and the foot comes up to meet them.
    this.drop = Math.min(most, Math.max(needed, now.drop)) * now.share
    this.raise += Math.max(0, Math.min(needed - this.drop, 2 * most))
  }
}
