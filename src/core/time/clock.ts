import { EventQueue } from './event-queue'
import { evaluated, type Moment } from './moment'

/** A crowd's instances, and which of them have numbers that are still to be read. */
export interface InstanceSet {
  readonly count: number
  /** Whether the shader samples them. If not, all count as changed on every frame. */
  readonly isSampled: boolean
  readonly changedCount: number
  /** Whether an instance is still there. */
  has(instance: number): boolean
  changedAt(index: number): number
  /** With `WHOLE`, marks all. */
  markChanged(instance: number): void
}

/** An animator, as the controllers, layers and timelines that it depends on see it. */
export interface Dependent {
  /** A number has changed, so it must be evaluated again before it is read. */
  isEdited: boolean
  /** A transition has taken states into play or out of it. */
  isRelisted: boolean
  /** There if it is a crowd. */
  readonly instanceSet: InstanceSet | undefined
  /** What it plays, or what has to be polled, has changed. */
  restructure(): void
}

/** World time, as controllers see it. A stage has one, and a `Timeline` is another on top of it. */
export class Clock {
  /** The time that was last animated or sought. */
  time = 0
  /** @internal The time before that. A ref that is found changed counts as having changed then. */
  previous = 0
  /** @internal How fast it runs against the stage's time. */
  rate = 1
  /** @internal Counts seeks, so that a controller can tell a jump from playback. */
  jumps = 0
  /** @internal The stage's own clock. The fields below are used on that one only. */
  root: Clock = this
  /** @internal Counts frames and reads, so that what is shared is polled once in each. */
  pass = 0
  /** @internal Whether anything has been changed since the last frame of the whole stage began. */
  wasEdited = false
  /** @internal Called before each change, so that a sleeping canvas can catch up and wake. */
  onEdit: (() => void) | undefined = undefined
  /** @internal True during a seek, when not even a start is to fire. */
  quiet = false
  /** @internal */
  readonly events = new EventQueue()

  /** @internal Where a controller starts unless it says otherwise. */
  get defaultStart(): number {
    return this.time
  }

  /** @internal Whether it has been told to stand still. */
  get isPaused(): boolean {
    return false
  }

  /** @internal The lists on which to enter whatever runs on it, so as to hear of its edits. */
  get dependents(): Set<Dependent>[] {
    return []
  }

  /** @internal Brings `time` up to date with the stage's. */
  sync(): void {}

  /** @internal Leaves a moment's times on this clock in `evaluated`. */
  locate(moment: Moment): void {
    const isOwn = moment.clock === this
    evaluated.time = isOwn ? moment.time : this.time
    evaluated.within = isOwn ? moment.within : this.time
    evaluated.jumps = this.jumps
  }

  /** @internal Announces a change to declared state, which happens at `time` as this leaves it. */
  edit(): void {
    this.root.onEdit?.()
    this.root.wasEdited = true
    this.sync()
  }
}

/** Stands in until a first track tells a controller or a layer which stage it is on. */
export const NO_CLOCK = /* @__PURE__ */ new Clock()
