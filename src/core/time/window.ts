import type { Clip, Marker } from '../clip'
import { cells } from '../memory/cells'
import type { Passing } from './crossings'
import type { EventCursor } from './event-cursor'
import { WHOLE } from './moment'
import { CLIP_TIME } from './playhead'

/** What the events so far, with those that wait in the queue, say of a window; and what the listener has heard. */
const QUEUED = 1
const HEARD = 2
/** Above those, a count of the events that wait. */
const WAITING = 4

/** The clip time of the event that is being made. */
export const edge = { time: 0.5 }

/** One marker with a duration on one track. It lets through only such events as keep `enter` and `exit` in pairs. */
export class Window {
  readonly marker: Marker
  readonly track: { readonly clip: Clip }
  /** For how many, of the whole and the instances, the last event in the queue or before it is `enter`. */
  openCount = 0
  /** Whether its track has been removed. */
  isGone = false
  readonly #cursor: EventCursor
  /** For the whole, and then for each instance. */
  readonly #flags: number[] = []
  /** The last `enter` and `exit` of each, which serve again. */
  readonly #events: (Passing | undefined)[] = []

  constructor(cursor: EventCursor, track: Window['track'], marker: Marker) {
    this.#cursor = cursor
    this.track = track
    this.marker = marker
  }

  /** How many instances it knows of. */
  get count(): number {
    return this.#flags.length - 1
  }

  isOpen(instance: number): boolean {
    return instance < this.count && (this.#flags[instance + 1] & QUEUED) !== 0
  }

  /** Notes that it opens or closes at `edge.time`, and returns the event to hand to {@link deliver}. */
  toggle(instance: number): Passing {
    while (this.count <= instance) {
      this.#flags.push(0)
      this.#events.push(undefined, undefined)
    }
    const opens = !this.isOpen(instance)
    this.#flags[instance + 1] = (this.#flags[instance + 1] ^ QUEUED) + WAITING
    this.openCount += opens ? 1 : -1
    return this.#eventOf(instance, opens)
  }

  readonly deliver = (event: Passing & { instance?: number }): void => {
    const { instance = WHOLE } = event
    if (this.#flags[instance + 1] >= WAITING) this.#flags[instance + 1] -= WAITING
    try {
      this.#tell(instance, event)
    } finally {
      // A listener that runs a frame of its own has that frame's events overtake those that still wait.
      const flags = this.#flags[instance + 1]
      if (flags === QUEUED || flags === HEARD) {
        edge.time = cells[this.#cursor.controller.at + CLIP_TIME]
        this.#tell(instance, this.#eventOf(instance, flags === QUEUED))
      }
    }
  }

  /** Closes it at `edge.time` without waiting for a frame. */
  close(instance: number): void {
    if (this.isOpen(instance)) this.openCount--
    this.#flags[instance + 1] &= HEARD
    if (this.#flags[instance + 1]) this.#tell(instance, this.#eventOf(instance, false))
  }

  #tell(instance: number, event: Passing): void {
    const opens = event.type === 'enter'
    const listener = instance === WHOLE ? this.#cursor.onEvent : this.#cursor.onInstanceEvent
    const hasHeard = (this.#flags[instance + 1] & HEARD) !== 0
    if (opens === hasHeard || (opens && (this.isGone || !listener))) return
    this.#flags[instance + 1] ^= HEARD
    listener?.(event as never)
  }

  #eventOf(instance: number, opens: boolean): Passing {
    const at = 2 * (instance + 1) + (opens ? 0 : 1)
    const last = this.#events[at]
    if (last && last.time === edge.time) return last
    const { controller } = this.#cursor
    const type = opens ? 'enter' : 'exit'
    const event = {
      type,
      name: this.marker.name,
      time: edge.time,
      clip: this.track.clip,
      controller,
    } as const
    return (this.#events[at] = instance === WHOLE ? event : Object.assign(event, { instance }))
  }
}
