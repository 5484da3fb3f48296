import { justBefore } from '../posing/plan-frames'
import { EventCursor } from '../time/events'
import { findStretch, newStretch } from './membership'

/** Puts what leaves ahead of what enters at the same moment. */
const A_HAIR = 1e-9

/** Finds the events of a controller in a group, which may enter and leave any number of times in one frame. */
export class MemberCursor extends EventCursor {
  readonly #stretch = newStretch()
  /** When the stay that it was in at the last frame began; NaN if it was out. */
  #since = NaN
  /** The moments of the frame that `from` and `to` stand for. */
  #fromTime = 0.5
  #toTime = 0.5

  override collect(): void {
    const { controller, last } = this
    const { clock } = controller
    if (this.jumps !== clock.jumps) this.jump()
    if (clock.root.quiet) return
    const stretch = this.#stretch
    const forwards = clock.time >= last.time
    this.#toTime = stretch.within = last.time
    findStretch(controller, stretch)
    if (this.jumped) this.#since = NaN
    // A request that came between two frames has moved the edge of the stay to the last of them.
    else if (!Number.isNaN(this.#since) && (!stretch.entered || stretch.from !== this.#since)) this.#leave()

    for (;;) {
      const arrived = clock.time >= stretch.from && clock.time < stretch.until
      this.#fromTime = this.#toTime
      this.#toTime = arrived ? clock.time : forwards ? stretch.until : stretch.from
      if (stretch.entered) this.#play(!arrived)
      this.jumped = false
      if (arrived) break
      stretch.within = forwards ? stretch.until : justBefore(stretch.from)
      findStretch(controller, stretch)
    }
    last.time = clock.time
    controller.evaluate(clock)
  }

  #play(leaves: boolean): void {
    const { controller } = this
    const stretch = this.#stretch
    if (Number.isNaN(this.#since)) {
      stretch.time = this.#fromTime
      controller.evaluate(stretch)
      this.from = controller.position
      this.fresh = !this.jumped || this.from === controller.beginning || this.#fromTime === stretch.from
    }
    stretch.time = this.#toTime
    controller.evaluate(stretch)
    this.to = controller.position
    this.#since = leaves ? NaN : stretch.from
    this.#fire(stretch.audible && controller.fader.value > 0, leaves)
  }

  #leave(): void {
    this.#fromTime = this.#toTime
    this.#since = NaN
    this.to = this.from
    this.#fire(false, true)
  }

  #fire(audible: boolean, leaves: boolean): void {
    const { controller, onEnd } = this
    const { clock, duration, loop } = controller
    const { events } = clock.root
    const first = events.length
    // `onEnd` usually asks for the next state, which would cancel the one that has just cut this short.
    const finishes = loop === false && (this.to >= duration || this.to <= 0)
    if (!finishes && this.#toTime !== controller.activeUntil) this.onEnd = undefined
    if (controller.enabled) this.pass(audible, leaves)
    this.onEnd = onEnd
    this.from = this.to
    this.fresh = false

    for (let i = first; i < events.length; i++) {
      const time = this.#fromTime + events[i].when * (this.#toTime - this.#fromTime)
      events[i].when = ((time - this.last.time) / (clock.time - this.last.time) || 0) - (leaves ? A_HAIR : 0)
    }
  }
}
