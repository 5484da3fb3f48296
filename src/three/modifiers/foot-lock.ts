import type { Limb } from '../../core/constraints/limb'
import { Quat } from '../../core/constraints/quat'
import { Vec } from '../../core/constraints/vec'
import type { Skeleton } from '../../core/skeleton'
import type { Clock } from '../../core/time/clock'
import { AnimatedFoot } from './animated-foot'
import { LockState, type Displacement } from './lock-state'
import type { ModelSpace } from './model-space'
import { Sole } from './sole'
import { Stance } from './stance'

/** How long a foot takes to rejoin the animation, in seconds. */
const RELEASE = 0.2
const LONGEST_FRAME = 1 / 30
/** What a held foot may ask for: a drop of the hips and an offset, as parts of the leg's length, and radians of twist. */
const MOST_DROP = 0.13
const MOST_OFFSET = 0.6
const MOST_TWIST = 1.1
/** The part of those at which it steps if the others stand, and the multiple that it never passes on its way back. */
const EARLY = 0.65
const OVERSHOOT = 1.4
/** As parts of the leg's length: the heights of a foot that lands, of one that has left, and of a step. */
const LANDS = 0.1
const LEAVES = 0.14
const HIGHEST_ARCH = 0.12
/** An offset of more leg lengths than this means that the character was put somewhere else. */
const TELEPORT = 1.5

const foot = /* @__PURE__ */ new AnimatedFoot()
const turn = /* @__PURE__ */ new Quat()
const point = /* @__PURE__ */ new Vec()
const spare = /* @__PURE__ */ new Vec()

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
    this.#now.phase = 'free'
    this.#now.since = -Infinity
    this.#now.offset.clear()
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
      this.#letGo('lifted')
      now.since = Math.max(this.#before.time, now.time - LONGEST_FRAME)
    }
    if (this.isHeld) this.#hold(space)
    else this.#return()
    const progress = Math.min(1, (now.time - now.since) / RELEASE)
    const arch = progress < 1 ? now.arch * Math.sin(Math.PI * progress) : 0
    this.raise = Math.max(0, stance.least + arch - foot.height)
    this.#findDrop()

    if (this.isHeld) {
      const { size, twist } = now.offset
      const strain = Math.max(
        this.drop / MOST_DROP,
        size / MOST_OFFSET,
        (length * Math.abs(twist)) / MOST_TWIST,
      )
      if (strain > (areAllHeld ? EARLY : 1) * length) this.#letGo('stepping')
      else if (foot.pivot !== now.pivot) this.#anchor(space)
    } else if (isDown && now.phase !== 'stepping' && arch < 0.01 * length) this.#anchor(space)
    this.drop = Math.min(this.drop, OVERSHOOT * MOST_DROP * length)
  }

  /** Holds the foot where it now shows. */
  #anchor({ toWorld }: ModelSpace): void {
    const now = this.#now
    this.#findTurn()
    if (!this.isHeld) now.velocity.clear()
    now.phase = 'held'
    now.since = -Infinity
    now.pivot = foot.pivot
    now.anchor.span(foot.ankle, foot.points[now.pivot]).rotate(turn).add(foot.ankle).add(now.offset)
    now.beside.copy(foot.side).rotate(turn).add(now.anchor).transform(toWorld.elements)
    now.anchor.transform(toWorld.elements)
  }

  /** Finds the offset that keeps the foot on its anchor. */
  #hold({ toModel }: ModelSpace): void {
    const { anchor, beside, offset, pivot, time, velocity } = this.#now
    const { up, side } = foot
    point.copy(anchor).transform(toModel.elements)
    const held = spare.span(point, spare.copy(beside).transform(toModel.elements))
    const cos = side.x * held.x + side.y * held.y + side.z * held.z
    spare.cross(side, held)
    const twist = Math.atan2(spare.x * up.x + spare.y * up.y + spare.z * up.z, cos)
    offset.twist = Math.max(-OVERSHOOT * MOST_TWIST, Math.min(OVERSHOOT * MOST_TWIST, twist))
    this.#findTurn()
    point.add(spare.span(foot.points[pivot], foot.ankle).rotate(turn))
    offset.span(foot.ankle, point).flatten(up)
    this.#limit()
    if (!(offset.size < TELEPORT * this.#length)) return this.forget()

    const before = this.#before
    const rate = 1 / (time - before.time)
    velocity.x = (offset.x - before.offset.x) * rate
    velocity.y = (offset.y - before.offset.y) * rate
    velocity.z = (offset.z - before.offset.z) * rate
    velocity.twist = (offset.twist - before.offset.twist) * rate
  }

  /** The offset goes on changing as it did, so that the foot sets off from rest, while it fades away. */
  #letGo(phase: 'lifted' | 'stepping'): void {
    const now = this.#now
    const { offset, velocity } = now
    now.phase = phase
    now.since = now.time
    now.from.copy(offset)
    const drift = (spare.copy(velocity).normalize().size * RELEASE) / 2
    const way = offset.size + drift + Math.abs(offset.twist) * this.#length * 0.25
    now.arch = Math.min(HIGHEST_ARCH * this.#length, way / 2)
  }

  #return(): void {
    const now = this.#now
    const { offset, from, velocity } = now
    const time = now.time - now.since
    if (!(time < RELEASE)) {
      now.phase = 'free'
      offset.clear()
      return
    }
    const progress = time / RELEASE
    const left = 1 - progress * progress * (3 - 2 * progress)
    offset.x = (from.x + velocity.x * time) * left
    offset.y = (from.y + velocity.y * time) * left
    offset.z = (from.z + velocity.z * time) * left
    const most = OVERSHOOT * MOST_TWIST
    offset.twist = Math.max(-most, Math.min(most, (from.twist + velocity.twist * time) * left))
    this.#limit()
  }

  /** Shortens an offset that no leg could follow. Its `size` is what it was before. */
  #limit(): void {
    const offset = this.#now.offset.normalize()
    const size = Math.min(offset.size, OVERSHOOT * MOST_OFFSET * this.#length)
    offset.x *= size
    offset.y *= size
    offset.z *= size
  }

  #findTurn(): void {
    spare.copy(foot.up).size = this.#now.offset.twist
    turn.around(spare)
  }

  /** How far the hip must come down for the leg to reach. */
  #findDrop(): void {
    const { up, reach } = foot
    point.span(foot.hip, foot.ankle).add(this.#now.offset)
    const below = -(point.x * up.x + point.y * up.y + point.z * up.z) - this.raise
    const across = point.flatten(up).normalize().size
    this.drop = Math.max(0, below - Math.sqrt(Math.max(0, reach * reach - across * across)))
  }
}
