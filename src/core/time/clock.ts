import type { PendingEvent } from './events'

/** A moment on some clock. */
export interface Instant {
  readonly time: number
}

/** World time, as controllers see it. A stage has one, and a `Timeline` is another on top of it. */
export class Clock implements Instant {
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
  /** @internal Counts evaluations, so that what is shared is evaluated once in each. */
  pass = 0
  /** @internal Counts changes to declared state, so that a read knows when the pose is out of date. */
  edits = 0
  /** @internal Called before each change, so that a sleeping canvas can catch up and wake. */
  onEdit: (() => void) | undefined = undefined
  /** @internal True during a seek, when not even a start is to fire. */
  quiet = false
  /** @internal Events that wait for the poses to be ready. */
  readonly events: PendingEvent[] = []

  /** @internal Where a controller starts unless it says otherwise. */
  get defaultStart(): number {
    return this.time
  }

  /** @internal Whether it has been told to stand still. */
  get isPaused(): boolean {
    return false
  }

  /** @internal Brings `time` up to date with the stage's. */
  sync(): void {}

  /** @internal Announces a change to declared state, and returns the time at which it happens. */
  edit(): number {
    this.root.onEdit?.()
    this.root.edits++
    this.sync()
    return this.time
  }
}
