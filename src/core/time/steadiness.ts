import type { Controller } from './controller'

/** How much clip time can pass, on the way the playhead is going, before any of the tracks changes. */
function clipSteadyFor(controller: Controller, forwards: boolean): number {
  const { loop, duration, position, clipTime, tracks } = controller
  const mirrored = loop === 'pingpong' && Math.floor(position / duration) % 2 !== 0
  const ascending = forwards !== mirrored
  const toEdge = ascending ? duration - clipTime : clipTime
  const ended = loop === false && (forwards ? position >= duration : position <= 0)
  const wait = loop === false ? Math.max(0, forwards ? -position : position - duration) : 0
  let steady = Infinity

  for (let t = 0; t < tracks.length && steady > 0; t++) {
    const { channels, markers } = tracks[t].clip
    for (let c = 0; c < channels.length && steady > 0 && tracks[t].layer.fader.value > 0; c++) {
      const { sequence } = channels[c]
      if (sequence.loop) steady = Math.min(steady, sequence.steadyFor(controller, forwards))
      else if (!ended && duration > 0) {
        const ahead = sequence.steadyFor(controller, ascending)
        const changes = ahead < Infinity || sequence.steadyFor(controller, !ascending) < Infinity
        steady = Math.min(steady, wait + ahead, loop !== false && changes ? toEdge : Infinity)
      }
    }
    for (let m = 0; m < markers.length && controller.cursor && !ended; m++) {
      const ahead = ascending ? markers[m].time - clipTime : clipTime - markers[m].time
      if (ahead > 0) steady = Math.min(steady, wait + ahead)
    }
  }
  // A listener must hear of the start, the seam and the end on time, even if nothing moves.
  return controller.cursor && !ended && (duration > 0 || wait > 0) ? Math.min(steady, wait || toEdge) : steady
}

/** How much of the stage's time can pass before this evaluated controller changes anything. */
export function steadyFor(controller: Controller): number {
  const { clock, activeFrom, activeUntil, group } = controller
  if (clock.rate === 0 || !controller.enabled) return Infinity
  if (controller.fader.isFading(clock)) return 0
  const { time } = clock
  const forwards = clock.rate > 0
  const active = time >= activeFrom && time < activeUntil
  let steady = group?.steadyFor() ?? Infinity
  if (active) steady = Math.min(steady, forwards ? activeUntil - time : time - activeFrom)
  else if (forwards === time < activeFrom)
    steady = Math.min(steady, forwards ? activeFrom - time : time - activeUntil)

  const rate = group ? group.rateOf(controller) : controller.rate
  const matters = controller.influence > 0 || (active && controller.cursor)
  if (matters && rate !== 0 && !controller.isPinned) {
    steady = Math.min(steady, clipSteadyFor(controller, forwards === rate > 0) / Math.abs(rate))
  }
  return steady / Math.abs(clock.rate)
}
