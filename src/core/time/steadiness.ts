import { cells } from '../memory/cells'
import type { Controller } from './controller'
import { evaluated, PRESENT } from './moment'
import { ACTIVE_FROM, ACTIVE_UNTIL } from './playhead'

/** A copy of the evaluation, since a curve may evaluate controllers of its own. */
const playhead = { clipTime: 0.5, position: 0.5 }

/** How much clip time can pass, on the way the playhead is going, before any of the tracks changes. */
function clipSteadyFor({ loop, duration, tracks, cursor }: Controller, forwards: boolean): number {
  const { position, clipTime } = playhead
  const mirrored = loop === 'pingpong' && Math.floor(position / duration) % 2 !== 0
  const ascending = forwards !== mirrored
  const toEdge = ascending ? duration - clipTime : clipTime
  const ended = loop === false && (forwards ? position >= duration : position <= 0)
  const wait = loop === false ? Math.max(0, forwards ? -position : position - duration) : 0
  let steady = Infinity

  for (let t = 0; t < tracks.length && steady > 0; t++) {
    const { channels, markers } = tracks[t].clip
    const isShown = tracks[t].layer.influence > 0
    for (let c = 0; c < channels.length && steady > 0 && isShown; c++) {
      const { sequence } = channels[c]
      if (sequence.loop) steady = Math.min(steady, sequence.steadyFor(playhead, forwards))
      else if (!ended && duration > 0) {
        const ahead = sequence.steadyFor(playhead, ascending)
        const changes = ahead < Infinity || sequence.steadyFor(playhead, !ascending) < Infinity
        steady = Math.min(steady, wait + ahead, loop !== false && changes ? toEdge : Infinity)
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
  return cursor && !ended && (duration > 0 || wait > 0) ? Math.min(steady, wait || toEdge) : steady
}

/** How much of the stage's time can pass before a controller changes anything. */
export function steadyFor(controller: Controller): number {
  const { clock, at, group } = controller
  if (clock.rate === 0 || !controller.enabled) return Infinity
  if (controller.fader.isFading) return 0
  const { time } = clock
  const activeFrom = cells[at + ACTIVE_FROM]
  const activeUntil = cells[at + ACTIVE_UNTIL]
  const forwards = clock.rate > 0
  const active = time >= activeFrom && time < activeUntil
  let steady = group?.steadyFor() ?? Infinity
  if (active) steady = Math.min(steady, forwards ? activeUntil - time : time - activeFrom)
  else if (forwards === time < activeFrom)
    steady = Math.min(steady, forwards ? activeFrom - time : time - activeUntil)

  controller.evaluate(PRESENT)
  playhead.clipTime = evaluated.clipTime
  playhead.position = evaluated.position
  const { rate } = evaluated
  const matters = evaluated.influence > 0 || (active && controller.cursor)
  if (matters && rate !== 0 && !controller.isPinned) {
    steady = Math.min(steady, clipSteadyFor(controller, forwards === rate > 0) / Math.abs(rate))
  }
  return steady / Math.abs(clock.rate)
}
