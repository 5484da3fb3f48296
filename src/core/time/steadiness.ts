import { cells } from '../memory/cells'
import type { Controller } from './controller'
import { evaluated, PRESENT } from './moment'
import { ACTIVE_FROM, ACTIVE_UNTIL } from './playhead'

/** A copy of the evaluation, since a curve may evaluate controllers of its own. */
const playhead = { clipTime: 0.5, position: 0.5 }

/** V8 would box these as return values. */
export const steadiness = { clipTime: 0.5, time: 0.5 }

/** Finds how much clip time can pass, on the way the playhead is going, before any of the tracks changes. */
function measureClips({ loop, duration, tracks, cursor }: Controller, forwards: boolean): void {
  const { position, clipTime } = playhead
  const mirrored = loop === 'pingpong' && Math.floor(position / duration) % 2 !== 0
  const ascending = forwards !== mirrored
  const toEdge = ascending ? duration - clipTime : clipTime
  const ended = loop === false && (forwards ? position >= duration : position <= 0)
  const wait = loop === false ? Math.max(0, forwards ? -position : position - duration) : 0
  let steady = Infinity

  for (let t = 0; t < tracks.length && steady > 0; t++) {
    const { channels, markers } = tracks[t].clip
    tracks[t].layer.evaluate(PRESENT)
    const isShown = evaluated.fade > 0
    for (let c = 0; c < channels.length && steady > 0 && isShown; c++) {
      const { sequence } = channels[c]
      if (sequence.loop) steady = Math.min(steady, sequence.steadyFor(playhead, forwards))
      else if (!ended && duration > 0) {
        const ahead = sequence.steadyFor(playhead, ascending)
        const changes = ahead < Infinity || sequence.steadyFor(playhead, !ascending) < Infinity
        steady = Math.min(steady, wait + ahead)
        if (loop !== false && changes) steady = Math.min(steady, toEdge)
      }
    }
    for (let m = 0; m < markers.length && cursor && !ended; m++) {
      const { time } = markers[m]
      const end = time + (markers[m].duration ?? 0)
      const ahead = ascending
        ? (clipTime < time ? time : end) - clipTime
        : clipTime - (clipTime > end ? end : time)
      if (ahead > 0) steady = Math.min(steady, wait + ahead)
    }
  }
  // A listener must hear of the start, the seam and the end on time, even if nothing moves.
  if (cursor && !ended && (duration > 0 || wait > 0)) steady = Math.min(steady, wait || toEdge)
  steadiness.clipTime = steady
}

/** Leaves in `steadiness.time` how much of the stage's time can pass before a controller changes anything. */
export function measureSteadiness(controller: Controller): void {
  const { clock, at, group } = controller
  steadiness.time = Infinity
  if (clock.rate === 0 || !controller.enabled) return
  steadiness.time = 0
  if (controller.fader.isFading) return
  const { time } = clock
  const activeFrom = cells[at + ACTIVE_FROM]
  const activeUntil = cells[at + ACTIVE_UNTIL]
  const forwards = clock.rate > 0
  const active = time >= activeFrom && time < activeUntil
  let steady = Infinity
  if (group) steady = Math.min(steady, group.steadyFor())
  if (active) steady = Math.min(steady, forwards ? activeUntil - time : time - activeFrom)
  else if (forwards === time < activeFrom)
    steady = Math.min(steady, forwards ? activeFrom - time : time - activeUntil)

  controller.evaluate(PRESENT)
  playhead.clipTime = evaluated.clipTime
  playhead.position = evaluated.position
  const { rate } = evaluated
  const matters = evaluated.influence > 0 || (active && controller.cursor)
  if (matters && rate !== 0 && !controller.isPinned) {
    measureClips(controller, forwards === rate > 0)
    steady = Math.min(steady, steadiness.clipTime / Math.abs(rate))
  }
  steadiness.time = steady / Math.abs(clock.rate)
}

/** The same as a return value, for callers that are few. */
export function steadyFor(controller: Controller): number {
  measureSteadiness(controller)
  return steadiness.time
}
