import type { Clip } from '../clip'
import type { Clock } from './clock'
import type { Controller } from './controller'

/** Something that playback has passed. */
export interface PlaybackEvent {
  /** What was passed. */
  readonly type: 'start' | 'loop' | 'end' | 'marker'
  /** The marker's name, or else the same as `type`. */
  readonly name: string
  /** Where it lies in the clip. */
  readonly time: number
  /** The marker's clip, or else the controller's first. */
  readonly clip: Clip
  /** The controller that was playing. */
  readonly controller: Controller
}

type Listener = (event: PlaybackEvent) => void

export interface PendingEvent {
  event: PlaybackEvent
  listener: Listener
  /** How far through the frame it happened, from 0 to 1. */
  when: number
}

/** A frame that spans more laps than this fires the events of the last ones only. */
const MOST_LAPS = 10_000

/** Whether a loop's beginning is still where it starts: no active interval, and no turn or jump since. */
const startsByClock = (controller: Controller): boolean =>
  controller.activeFrom === -Infinity && controller.positionAt(controller.start) === controller.beginning

/** Remembers where a controller was, to find the events between there and where it is. */
export class EventCursor {
  onEnd: Listener | undefined = undefined
  onEvent: Listener | undefined = undefined
  protected readonly controller: Controller
  /** The clock's time at the last frame or jump. */
  protected readonly last = { time: 0 }
  protected from = 0
  protected to = 0
  #step = 1
  protected jumps = 0
  protected jumped = true
  /** Whether `from` itself is still to fire, as it is at the very start. */
  protected fresh = false
  #audible = false

  constructor(controller: Controller) {
    this.controller = controller
    this.jump()
  }

  /** The controller was moved by hand: carry on from its new place, with nothing fired on the way there. */
  jump(): void {
    this.jumped = true
    this.last.time = this.controller.clock.time
    this.jumps = this.controller.clock.jumps
  }

  /** Queues the events since the last frame. The controller has been evaluated at its clock's time. */
  collect(): void {
    const controller = this.controller
    const { clock, activeFrom, activeUntil } = controller
    if (this.jumps !== clock.jumps) this.jump()
    if (clock.root.quiet) return
    const before = this.last.time
    const now = clock.time
    const wasActive = before >= activeFrom && before < activeUntil
    const isActive = now >= activeFrom && now < activeUntil
    const touched = Math.max(before, now) >= activeFrom && Math.min(before, now) < activeUntil

    if (this.jumped || !wasActive) {
      this.#evaluateAt(before)
      this.from = controller.position
      this.fresh = !wasActive || this.from === controller.beginning
      this.#audible = controller.influence > 0
    }
    if (this.jumped || !wasActive || !isActive) this.#evaluateAt(now)
    this.to = controller.position
    const { events } = clock.root
    const first = events.length
    const closes = !isActive || (now === activeFrom && now < before)
    if (touched && controller.enabled) this.pass(this.#audible || controller.influence > 0, !isActive, closes)
    // It may have been active for only a part of the frame, which other controllers' events share.
    for (let i = first; i < events.length && now !== before; i++) {
      const from = Math.min(Math.max(before, activeFrom), activeUntil)
      const to = Math.min(Math.max(now, activeFrom), activeUntil)
      events[i].when = (from - before + events[i].when * (to - from)) / (now - before)
    }
    if (!isActive) controller.evaluate(clock)

    this.from = this.to
    this.last.time = now
    this.#audible = controller.influence > 0
    this.jumped = this.fresh = false
  }

  /** Evaluates at the nearest moment of the active interval. */
  #evaluateAt(time: number): void {
    const { activeFrom, activeUntil } = this.controller
    this.last.time = Math.min(Math.max(time, activeFrom), activeUntil)
    this.controller.evaluate(this.last)
  }

  /** `closes`: nothing plays beyond `to`, so a lap that would begin there does not. */
  protected pass(audible: boolean, deactivated: boolean, closes = deactivated): void {
    const { duration, loop, speed, beginning } = this.controller
    const from = this.from
    const to = this.to
    if (from === to && !this.fresh && !deactivated) return
    const forwards = from === to ? speed >= 0 : to > from
    this.#step = forwards ? 1 : -1

    if (loop === false || duration === 0) {
      const entry = forwards ? 0 : duration
      const exit = duration - entry
      if (this.fresh && from >= 0 && from <= duration && (from !== exit || duration === 0)) {
        this.#queue('start', from, from)
      } else if (this.#crosses(entry)) this.#queue('start', entry, entry)
      if (audible) this.#queueMarkers(0, false)
      if (loop === false && this.#crosses(exit) && (from !== exit || duration === 0))
        this.#queue('end', exit, exit)
      else if (deactivated && (loop !== false || (to > 0 && to < duration))) this.#queue('end', to, to)
      return
    }

    if (this.fresh) this.#queue('start', from, this.controller.beginning)
    else if (forwards === speed >= 0 && this.#crosses(beginning) && startsByClock(this.controller)) {
      this.#queue('start', beginning, beginning)
    }
    if (audible) this.#queueLaps(forwards, closes)
    if (deactivated) this.#queue('end', to, this.controller.clipTime)
  }

  #queueLaps(forwards: boolean, closes: boolean): void {
    const { duration, loop } = this.controller
    const step = this.#step
    // A position on the seam belongs to the lap that is about to play.
    const first = this.#lapOf(false, forwards)
    const last = this.#lapOf(true, forwards !== closes)
    const laps = Math.min((last - first) * step, MOST_LAPS)
    for (let left = laps; left >= 0; left--) {
      const lap = last - left * step
      const mirrored = loop === 'pingpong' && lap % 2 !== 0
      const seam = (forwards ? lap : lap + 1) * duration
      if (left < laps) this.#queue('loop', seam, forwards === mirrored ? duration : 0)
      this.#queueMarkers(lap, mirrored, loop === 'pingpong' && !(this.fresh && left === laps))
    }
  }

  /** The lap of `to` or `from`. It compares products, as markers do, since a quotient can round across a seam. */
  #lapOf(isTo: boolean, seamGoesUp: boolean): number {
    const { duration } = this.controller
    const position = isTo ? this.to : this.from
    const nearest = Math.round(position / duration)
    return position > nearest * duration || (position === nearest * duration && seamGoesUp)
      ? nearest
      : nearest - 1
  }

  /** `bounced`: the markers at the lap's entry have already fired, at the end of the lap before. */
  #queueMarkers(lap: number, mirrored: boolean, bounced = false): void {
    const { duration, tracks } = this.controller
    const ascending = this.#step > 0 !== mirrored
    for (let t = 0; t < tracks.length; t++) {
      const { clip } = tracks[t]
      for (let m = 0; m < clip.markers.length; m++) {
        const { name, time } = clip.markers[ascending ? m : clip.markers.length - 1 - m]
        if (time > duration || (bounced && time === (ascending ? 0 : duration))) continue
        const within = mirrored ? duration - time : time
        const position = within === duration ? (lap + 1) * duration : lap * duration + within
        if (this.#crosses(position)) this.#queue('marker', position, time, name, clip)
      }
    }
  }

  #crosses(position: number): boolean {
    const ahead = (position - this.from) * this.#step
    return (ahead > 0 || (ahead === 0 && this.fresh)) && (this.to - position) * this.#step >= 0
  }

  #queue(
    type: PlaybackEvent['type'],
    position: number,
    time: number,
    name: string = type,
    clip?: Clip,
  ): void {
    const controller = this.controller
    const event = { type, name, time, controller, clip: clip ?? controller.tracks[0].clip }
    const when = (position - this.from) / (this.to - this.from) || 0
    const { events } = controller.clock.root
    if (this.onEvent) events.push({ event, when, listener: this.onEvent })
    if (this.onEnd && type === 'end') events.push({ event, when, listener: this.onEnd })
  }
}

/** Calls the waiting listeners in order of time. One that throws does not cost the others their events. */
export function dispatchEvents({ events }: Clock): void {
  if (events.length === 0) return
  const failures: unknown[] = []
  for (const { event, listener } of events.splice(0).sort((a, b) => a.when - b.when)) {
    try {
      listener(event)
    } catch (error) {
      failures.push(error)
    }
  }
  if (failures.length) throw failures[0]
}
