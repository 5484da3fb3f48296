import type { Clock } from '../../core/time/clock'
import type { Pace, Signal } from './signal'

/** What is left of a change after `smooth`. */
const LEFT = 0.05

/** Moves signals on by the stage's time. They are live input, so a timeline that stands still does not hold them. */
export class Pacer implements Pace {
  smooth = 0.5
  release = 0.5
  timeout = Infinity
  time = NaN
  weight = 0.5
  rise = 0.5
  fall = 0.5
  /** How long the signals will stay as they are, if the stream does. */
  steadyFor = Infinity
  readonly #clock: Clock
  #jumps = 0

  constructor(clock: Clock) {
    this.#clock = clock
  }

  /** Starts a frame. The first, and one after a seek or back in time, shows the stream as it is. */
  begin(): void {
    const { time, previous, jumps } = this.#clock
    // What has changed while a demand canvas slept has changed just now.
    const since = this.steadyFor > 0 ? Math.max(this.time, previous) : this.time
    const delta = Math.max(0, time - since)
    const isJump = !(time >= this.time) || jumps !== this.#jumps
    this.weight = this.rise = this.fall = 1
    if (!isJump && this.smooth > 0) {
      this.weight = 1 - LEFT ** (delta / this.smooth)
      this.rise = delta / this.smooth
    }
    if (!isJump && this.release > 0) this.fall = delta / this.release
    this.time = time
    this.#jumps = jumps
    this.steadyFor = Infinity
  }

  /** Returns whether any of them shows something else now. */
  advance(signals: readonly Signal[]): boolean {
    let hasChanged = false
    for (let i = 0; i < signals.length; i++) {
      if (signals[i].advance(this)) hasChanged = true
      this.steadyFor = Math.min(this.steadyFor, signals[i].steadyFor)
    }
    return hasChanged
  }
}
