import { withRoom } from '../memory/cells'
import type { Solve } from '../modifiers/solve'
import type { Workspace } from '../posing/workspace'
import type { Skeleton } from '../skeleton'
import { evaluated, LAST_FRAME } from '../time/moment'
import { facingOf, restOrigin } from './facing'
import type { Landmark } from './gaze'
import { Vec } from './vec'

// A state is a time; the yaw, the pitch, the logarithm of the distance and the presence; and then the rate of each.
const YAW = 1
const PRESENCE = 4
const RATES = 4
const STATE = 9
// An instance has the state that this frame eases on from, the newest one, and two flags.
const NEWEST = STATE
const IS_KNOWN = 2 * STATE
const IS_SETTLED = IS_KNOWN + 1
const RECORD = IS_SETTLED + 1

/** A critically damped spring has gone 95% of the way after this many of its time constants. */
const TIME_CONSTANTS = 4.75
const NEAR_ENOUGH = 1e-4

const goal = /* @__PURE__ */ new Float64Array(STATE)
const eased = /* @__PURE__ */ new Float64Array(STATE)
const point = /* @__PURE__ */ new Vec()

/**
 * A point that trails a look's target. It goes round the head, and never through it, on a critically damped spring
 * that is solved exactly, so a change of target takes the same course at any frame rate.
 */
export class SmoothedTarget implements Landmark {
  /** How long it takes to go 95% of the way. */
  seconds = NaN
  /** From 0, once the target has been gone for a while, to 1. */
  presence = NaN
  readonly #skeleton: Skeleton<never>
  readonly #pivot: Vec
  /** Ahead, up and left. */
  readonly #axes: Vec[]
  readonly #place = new Vec()
  #records = new Float64Array(RECORD)
  #jumps = 0
  /** When the target was last set, and until when frames are wanted. */
  #setAt = -Infinity
  #busyUntil = -Infinity

  constructor(skeleton: Skeleton<never>, head: number) {
    const facing = facingOf(skeleton.rig)
    const [forward, up] = [facing.forward, facing.up].map((axis) => new Vec().read(axis, 0))
    const left = new Vec().cross(up, forward).normalize()
    this.#skeleton = skeleton
    this.#pivot = new Vec().read(restOrigin(skeleton.rig, head), 0)
    this.#axes = [new Vec().cross(left, up), up, left]
  }

  get isMoving(): boolean {
    return this.#skeleton.director.clock.time <= this.#busyUntil
  }

  /** Whether the last pose, however long ago that was, had yet to reach the target. */
  get isBehind(): boolean {
    return this.#busyUntil > -Infinity
  }

  /** Notes that the target has changed: `isSet` by the program just now, or else as a frame has found. */
  disturb(isSet: boolean): void {
    const { clock } = this.#skeleton.director
    // It may have been moved after the frame, when a demand canvas has gone to sleep already.
    if (!this.isMoving) clock.edit()
    this.#busyUntil = clock.time + this.seconds
    if (isSet) this.#setAt = clock.time
  }

  /** Has an instance start at its target. */
  forget({ moment }: Solve): void {
    const at = (moment.instance + 1) * RECORD
    if (at < this.#records.length) this.#records[at + IS_KNOWN] = 0
  }

  /** Works out where it is at the moment that is being posed. Only a frame's own moment changes its state. */
  follow({ workspace, moment }: Solve, target: Landmark | undefined): void {
    const { clock } = this.#skeleton.director
    const frame = this.#skeleton.time
    const at = (moment.instance + 1) * RECORD
    const records = (this.#records = withRoom(this.#records, at + RECORD))
    if (this.#jumps !== clock.jumps) records.fill(0)
    this.#jumps = clock.jumps
    if (records[at + NEWEST] > frame) records[at + IS_KNOWN] = 0
    clock.locate(moment)
    goal[0] = moment === LAST_FRAME ? frame : Math.min(frame, evaluated.time)

    const isKnown = records[at + IS_KNOWN] === 1
    const isDone = isKnown && records[at + NEWEST] === frame
    if (isKnown && !isDone) {
      records.copyWithin(at, at + NEWEST, at + NEWEST + STATE)
      // At rest it was not posed. What has changed did so in this frame.
      if (records[at + IS_SETTLED])
        records[at] = Math.max(records[at], Math.min(clock.previous, frame), this.#setAt)
    }
    this.#readGoal(workspace, target, at)
    if (!isKnown) for (let c = 1; c < STATE; c++) records[at + c] = goal[c]
    if (isDone && goal[0] === frame) for (let c = 0; c < STATE; c++) eased[c] = records[at + NEWEST + c]
    else {
      const isSettled = this.#ease(at)
      if (!isSettled) this.#busyUntil = frame + this.seconds
      else if (moment.instance < 0 && goal[0] === frame) this.#busyUntil = -Infinity
      if (goal[0] === frame) {
        records.set(eased, at + NEWEST)
        records[at + IS_KNOWN] = 1
        records[at + IS_SETTLED] = Number(isSettled)
      }
    }
    this.#placeEased()
  }

  locate(_workspace: Workspace, out: Vec): Vec {
    return out.copy(this.#place)
  }

  /** With no target it stays where it is. With no presence it starts at the target. */
  #readGoal(workspace: Workspace, target: Landmark | undefined, at: number): void {
    const records = this.#records
    goal[PRESENCE] = target ? 1 : 0
    for (let c = YAW; c < PRESENCE; c++) goal[c] = records[at + c]
    if (!target) return
    const forward = this.#axes[0], up = this.#axes[1], left = this.#axes[2] // prettier-ignore
    const { x, y, z, size } = point.span(this.#pivot, target.locate(workspace, point)).normalize()
    const ahead = x * forward.x + y * forward.y + z * forward.z
    goal[YAW] = Math.atan2(x * left.x + y * left.y + z * left.z, ahead)
    goal[YAW + 1] = Math.asin(Math.max(-1, Math.min(1, x * up.x + y * up.y + z * up.z)))
    goal[YAW + 2] = Math.log(Math.max(size, 1e-9))
    // The short way round.
    goal[YAW] += 2 * Math.PI * Math.round((records[at + YAW] - goal[YAW]) / (2 * Math.PI))
    if (records[at + PRESENCE] === 0) for (let c = YAW; c < PRESENCE; c++) records[at + c] = goal[c]
  }

  /** Fills `eased`. Returns whether it has arrived. */
  #ease(at: number): boolean {
    const records = this.#records
    const stiffness = TIME_CONSTANTS / this.seconds
    const elapsed = Math.max(0, goal[0] - records[at])
    const decay = Math.exp(-stiffness * elapsed)
    let isSettled = true
    eased[0] = goal[0]
    for (let c = YAW; c <= PRESENCE; c++) {
      const gap = records[at + c] - goal[c]
      const drift = (records[at + c + RATES] + stiffness * gap) * elapsed
      eased[c] = goal[c] + (gap + drift) * decay
      eased[c + RATES] = (records[at + c + RATES] - stiffness * drift) * decay
      isSettled &&= Math.abs(eased[c] - goal[c]) + Math.abs(eased[c + RATES]) / stiffness < NEAR_ENOUGH
    }
    if (isSettled) eased.set(goal)
    return isSettled
  }

  #placeEased(): void {
    const forward = this.#axes[0], up = this.#axes[1], left = this.#axes[2] // prettier-ignore
    const distance = Math.exp(eased[YAW + 2])
    const rise = distance * Math.sin(eased[YAW + 1])
    const ahead = distance * Math.cos(eased[YAW + 1]) * Math.cos(eased[YAW])
    const aside = distance * Math.cos(eased[YAW + 1]) * Math.sin(eased[YAW])
    this.#place.x = forward.x * ahead + up.x * rise + left.x * aside
    this.#place.y = forward.y * ahead + up.y * rise + left.y * aside
    this.#place.z = forward.z * ahead + up.z * rise + left.z * aside
    this.#place.add(this.#pivot)
    this.presence = Math.max(0, Math.min(1, eased[PRESENCE]))
  }
}
