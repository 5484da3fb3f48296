import type { Clip, Marker } from '../clip'
import type { Loop } from './group'

/** What an event says, apart from whose it is. */
export interface Passing {
  /** What was passed. A marker with a `duration` gives `enter` and `exit`. */
  readonly type: 'start' | 'loop' | 'end' | 'marker' | 'enter' | 'exit'
  /** The marker's name, or else the same as `type`. */
  readonly name: string
  /** Where it lies in the clip. */
  readonly time: number
  /** The marker's clip, or else the controller's first. */
  readonly clip: Clip
}

/** What is played through, and takes the events. */
export interface Course {
  readonly controller: { readonly loop: Loop; readonly tracks: readonly { readonly clip: Clip }[] }
  /** Queues the event that `crossing` describes. */
  queue(type: Passing['type'], marker?: Marker, clip?: Clip): void
}

/** A playhead's way between two positions, before looping or clamping. */
export const passage = {
  from: 0.5,
  to: 0.5,
  duration: 0.5,
  beginning: 0.5,
  /** The clip time at `to`. */
  clipTime: 0.5,
  isForwards: true,
  /** Whether `from` itself is still to fire, as it is at the very start. */
  isFresh: false,
  /** Whether a loop starts on passing its beginning. */
  startsThere: false,
  /** Whether markers and laps fire. */
  isAudible: false,
  /** Whether it stops playing at `to`. */
  leaves: false,
  /** Whether nothing plays beyond `to`, so that a lap that would begin there does not. */
  closes: false,
}

/** Where on the passage an event lies, and where in the clip. */
export const crossing = { position: 0.5, time: 0.5 }

/** A frame that spans more laps than this fires the events of the last ones only. */
export const MOST_LAPS = 10_000
let step = 1

/** Whether the passage passes `crossing.position`. */
function crosses(): boolean {
  const ahead = (crossing.position - passage.from) * step
  return (ahead > 0 || (ahead === 0 && passage.isFresh)) && (passage.to - crossing.position) * step >= 0
}

/** The lap of `to` or `from`. It compares products, as markers do, since a quotient can round across a seam. */
function lapOf(isTo: boolean, seamGoesUp: boolean): number {
  const position = isTo ? passage.to : passage.from
  const nearest = Math.round(position / passage.duration)
  const seam = nearest * passage.duration
  return position > seam || (position === seam && seamGoesUp) ? nearest : nearest - 1
}

function locateMarker({ time }: Marker, lap: number, isMirrored: boolean): void {
  const { duration } = passage
  const within = isMirrored ? duration - time : time
  crossing.position = within === duration ? (lap + 1) * duration : lap * duration + within
  crossing.time = time
}

/** `hasBounced`: the markers at the lap's entry have already fired, at the end of the lap before. */
function queueMarkers(course: Course, lap: number, isMirrored: boolean, hasBounced: boolean): void {
  const { tracks } = course.controller
  const { duration } = passage
  const ascends = step > 0 !== isMirrored
  for (let t = 0; t < tracks.length; t++) {
    const { clip } = tracks[t]
    for (let m = 0; m < clip.markers.length; m++) {
      const marker = clip.markers[ascends ? m : clip.markers.length - 1 - m]
      if (marker.time > duration || (hasBounced && marker.time === (ascends ? 0 : duration))) continue
      locateMarker(marker, lap, isMirrored)
      if (marker.duration === undefined && crosses()) course.queue('marker', marker, clip)
    }
  }
}

function queueLaps(course: Course): void {
  const { duration } = passage
  const bounces = course.controller.loop === 'pingpong'
  const forwards = step > 0
  // A position on the seam belongs to the lap that is about to play.
  const last = lapOf(true, forwards !== passage.closes)
  const laps = Math.min((last - lapOf(false, forwards)) * step, MOST_LAPS)
  for (let left = laps; left >= 0; left--) {
    const lap = last - left * step
    const isMirrored = bounces && lap % 2 !== 0
    crossing.position = (forwards ? lap : lap + 1) * duration
    crossing.time = forwards === isMirrored ? duration : 0
    if (left < laps) course.queue('loop')
    queueMarkers(course, lap, isMirrored, bounces && !(passage.isFresh && left === laps))
  }
}

function queueOnce(course: Course): void {
  const { from, to, duration } = passage
  const ends = course.controller.loop === false
  const exit = step > 0 ? duration : 0
  const hasWay = from !== exit || duration === 0
  const startsInside = passage.isFresh && from >= 0 && from <= duration && hasWay
  crossing.position = crossing.time = startsInside ? from : duration - exit
  if (startsInside || crosses()) course.queue('start')
  if (passage.isAudible) queueMarkers(course, 0, false, false)
  crossing.position = crossing.time = exit
  if (ends && hasWay && crosses()) return course.queue('end')
  crossing.position = crossing.time = to
  if (passage.leaves && (!ends || (to > 0 && to < duration))) course.queue('end')
}

/** Queues all that `passage` passes. */
export function findCrossings(course: Course): void {
  const { from, to, isFresh, isForwards } = passage
  if (from === to && !isFresh && !passage.leaves) return
  step = (from === to ? isForwards : to > from) ? 1 : -1
  if (course.controller.loop === false || passage.duration === 0) return queueOnce(course)

  crossing.position = isFresh ? from : passage.beginning
  crossing.time = passage.beginning
  if (isFresh || (passage.startsThere && step > 0 === isForwards && crosses())) course.queue('start')
  if (passage.isAudible) queueLaps(course)
  crossing.position = to
  crossing.time = passage.clipTime
  if (passage.leaves) course.queue('end')
}

/** Narrows a range of two numbers to the side of `crossing.position` on which the passage ends. */
function stopAtCrossing(range: Float64Array, at: number): void {
  if (crossing.position <= passage.to) range[at] = Math.max(range[at], crossing.position)
  else range[at + 1] = Math.min(range[at + 1], crossing.position)
}

/** Writes the two positions round the passage's end between which nothing can fire. */
export function findQuietRange({ controller }: Course, range: Float64Array, at: number): void {
  const { loop, tracks } = controller
  const { duration } = passage
  const lap = loop === false || duration === 0 ? 0 : lapOf(true, true)
  range[at] = -Infinity
  range[at + 1] = Infinity
  for (let edge = 0; edge < 3; edge++) {
    crossing.position = edge < 2 ? (lap + edge) * duration : passage.beginning
    stopAtCrossing(range, at)
  }
  for (let t = 0; t < tracks.length; t++) {
    const { markers } = tracks[t].clip
    for (let m = 0; m < markers.length; m++) {
      locateMarker(markers[m], lap, loop === 'pingpong' && lap % 2 !== 0)
      stopAtCrossing(range, at)
    }
  }
}
