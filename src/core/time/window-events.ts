import type { Marker } from '../clip'
import { warn } from '../logger'
import { cells } from '../memory/cells'
import { A_HAIR } from '../motion/member-events'
import { MOST_LAPS, passage, type Passing } from './crossings'
import { QUIET, stretch, type EventCursor, type Played, type WindowFinder } from './event-cursor'
import { isOpen, readPresent, readSpan } from './is-open'
import { evaluated, WHOLE } from './moment'
import { CLIP_TIME, IS_ENABLED, wrap } from './playhead'
import { edge, Window } from './window'
import { isInWindow, isMirrored, lapAround, lapMargin, locateWindow, span } from './window-span'

/** How far through the passage the next event lies, and the one before it of the same window. */
const order = { when: 0.5, last: 0.5 }

/** Narrows a range of two positions round `span.position` to where a window has no edge. */
function stopAtEdges(marker: Marker, range: Float64Array, at: number): void {
  for (let lap = lapAround() - lapMargin(); lap <= lapAround() + lapMargin(); lap++) {
    locateWindow(marker, lap)
    for (let side = 0; side < 2; side++) {
      const position = side === 0 ? span.from : span.until
      if (position <= span.position) range[at] = Math.max(range[at], position)
      if (position >= span.position) range[at + 1] = Math.min(range[at + 1], position)
    }
  }
}

/**
 * Finds the `enter` and `exit` events of one controller. Whether a window is open follows from the playhead alone, so
 * whatever moves that, the next frame tells of the difference.
 */
class WindowEvents implements WindowFinder {
  readonly #cursor: EventCursor
  #tracks: Played['tracks'] = []
  #windows: readonly Window[] = []
  /** Whether a passage has been gone through since the last {@link finish}. */
  #hasPassed = false

  constructor(cursor: EventCursor) {
    this.#cursor = cursor
  }

  get hasOpen(): boolean {
    for (let i = 0; i < this.#windows.length; i++) if (this.#windows[i].openCount > 0) return true
    return false
  }

  review(): void {
    const { tracks } = this.#cursor.controller
    if (tracks !== this.#tracks) this.#list(tracks)
  }

  truncate(count: number): void {
    for (const window of this.#windows) this.#close(window, count)
  }

  pass(first: number): void {
    const { controller } = this.#cursor
    const { events } = controller.clock.root
    const others = events.length
    readSpan(controller, stretch.instance)
    this.#hasPassed = true
    for (let i = 0; i < this.#windows.length; i++) this.#pass(this.#windows[i])
    // An `end` stays the last thing that its controller says.
    for (let at = others - 1; at >= first && (events.list[at].event as Passing).type === 'end'; at--) {
      const end = events.list[at]
      const last = events.length - others + at
      for (let i = at; i < last; i++) events.list[i] = events.list[i + 1]
      events.list[last] = end
    }
  }

  finish(numbers: Float64Array, at: number): void {
    const { controller } = this.#cursor
    const { fader, group } = controller
    const isAudible = readPresent(controller, stretch.instance)
    edge.time = evaluated.clipTime
    for (let i = 0; i < this.#windows.length; i++) {
      const { marker } = this.#windows[i]
      order.when = order.last = this.#hasPassed ? 1 : -A_HAIR
      this.#set(this.#windows[i], isAudible && isInWindow(marker))
      if (stretch.entered) stopAtEdges(marker, numbers, at + QUIET)
    }
    this.#hasPassed = false
    // These can silence it, or make it heard, with no edit.
    const isInBlend = group !== undefined && 'points' in group
    const mayFade = fader.live ?? fader.instances ?? controller.gates ?? (fader.fade > 0 || isInBlend)
    if (mayFade && stretch.entered) numbers[at + QUIET] = Infinity
  }

  #list(tracks: Played['tracks']): void {
    const cursor = this.#cursor
    const before = this.#windows
    const known = new Set(this.#tracks)
    const now = new Set<object>(tracks)
    this.#tracks = tracks
    this.#windows = [
      ...before.filter(({ track }) => now.has(track)),
      ...tracks.flatMap((track) =>
        track.clip.markers.flatMap((marker) =>
          known.has(track) || marker.duration === undefined ? [] : new Window(cursor, track, marker),
        ),
      ),
    ]
    const gone = before.filter(({ track }) => !now.has(track))
    for (const window of gone) window.isGone = true
    for (const window of gone) this.#close(window, WHOLE)
  }

  #close(window: Window, first: number): void {
    for (let instance = first; instance < window.count; instance++) {
      edge.time = cells[this.#cursor.controller.at + CLIP_TIME]
      try {
        window.close(instance)
      } catch (error) {
        // To throw would leave whatever is being stopped or disposed of half done.
        warn(`A listener threw on the exit from the window "${window.marker.name}": ${String(error)}`)
      }
    }
  }

  #pass(window: Window): void {
    const { controller } = this.#cursor
    const isAudible = passage.isAudible && cells[controller.at + IS_ENABLED] === 1
    span.position = evaluated.position = passage.from
    evaluated.isFromEnd = !span.isForwards
    wrap(controller.at)
    edge.time = evaluated.clipTime
    order.when = 0
    order.last = -A_HAIR
    if (passage.isFresh) this.#set(window, false)
    const goesOn = !passage.leaves || passage.from !== passage.to
    this.#set(window, isAudible && goesOn && isInWindow(window.marker))
    if (isAudible && goesOn) this.#passEdges(window)
    order.when = passage.from === passage.to ? 0 : 1
    edge.time = passage.clipTime
    if (passage.leaves) this.#set(window, false)
  }

  #passEdges(window: Window): void {
    const { from, to, isFresh } = passage
    const { marker } = window
    const { isForwards, duration } = span
    const step = (from === to ? isForwards : to > from) ? 1 : -1
    const start = lapAround() - step * lapMargin()
    span.position = to
    const last = lapAround() + step * lapMargin()
    for (let left = Math.min((last - start) * step, MOST_LAPS + 1); left >= 0; left--) {
      const lap = last - left * step
      for (let side = 0; side < 2; side++) {
        const opens = side === 0
        const isLower = opens === step > 0
        locateWindow(marker, lap)
        const position = isLower ? span.from : span.until
        const isPassed = isForwards ? from >= position !== to >= position : from > position !== to > position
        // One of no length has no inside to start in.
        const isPoint = span.from === span.until
        if (!isPassed && !(isPoint && isFresh && position === from)) continue
        const time = isLower === isMirrored(lap) ? marker.time + marker.duration! : marker.time
        edge.time = Math.min(time, duration)
        const isAtTurn = span.loop === 'pingpong' && (edge.time === 0 || edge.time === duration)
        if (!isPoint && (isAtTurn || (opens && passage.leaves && position === to))) continue
        order.when = (position - from) / (to - from) || 0
        this.#set(window, opens)
      }
    }
  }

  /** Queues an event at `order.when`, unless the window is that way already. */
  #set(window: Window, opens: boolean): void {
    const { instance } = stretch
    if (window.isOpen(instance) === opens) return
    const { controller } = this.#cursor
    // One window closes before another opens at the same moment.
    order.last = Math.max(order.last, opens ? order.when : order.when - A_HAIR)
    controller.clock.root.events.push(controller, window.deliver, window.toggle(instance)).when = order.last
  }
}

/** Gives a cursor what finds its windows' events, if its clips have any. */
function attach(cursor: EventCursor): void {
  const { tracks } = cursor.controller
  for (let t = 0; t < tracks.length && !cursor.windows; t++) {
    const { markers } = tracks[t].clip
    for (let m = 0; m < markers.length; m++)
      if (markers[m].duration !== undefined) cursor.windows ??= new WindowEvents(cursor)
  }
  cursor.windows?.review()
}

export const windows = { attach, isOpen }
