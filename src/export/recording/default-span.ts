import { cells } from '../../core/memory/cells'
import type { Clock } from '../../core/time/clock'
import type { Controller } from '../../core/time/controller'
import { evaluated, Moment } from '../../core/time/moment'
import { ACTIVE_FROM, ACTIVE_UNTIL } from '../../core/time/playhead'
import type { Character } from '../../three/character/character'

export interface Span {
  start: number
  end: number
}

interface Run extends Span {
  repeats: boolean
  movesBones: boolean
}

/** A timeline that is paused, or that takes its time from an input, would give a still on the stage's clock. */
export function defaultClock({ tracks, director }: Character): Clock {
  const clocks = tracks.filter(({ clip }) => clip.duration > 0).map(({ controller }) => controller.clock)
  for (const clock of clocks) clock.sync()
  return clocks.find(({ rate }) => rate === 0) ?? director.clock
}

/** When a controller plays on a clock: the whole of a one-shot, or a loop's present lap. */
function runOf(controller: Controller, clock: Clock): Run[] {
  const { duration, loop, at, enabled, weight, isInPlay, tracks } = controller
  const moment = Object.assign(new Moment('played'), { clock, time: clock.time + 1, within: clock.time })
  controller.evaluate(moment)
  const later = evaluated.position
  moment.time = clock.time
  controller.evaluate(moment)
  const { position, beginning, influence, rate: ownRate } = evaluated
  // Clip time for each unit of this clock's, whatever timelines lie between.
  const rate = controller.clock === clock ? ownRate : ownRate && later - position
  const shows = influence > 0 || (enabled && isInPlay && weight > 0)
  if (!shows || duration === 0 || rate === 0 || controller.isPinned) return []

  const left = rate > 0 ? duration - beginning : beginning
  const length = (loop === 'pingpong' ? 2 * duration : loop ? duration : left) / Math.abs(rate)
  const played = (position - beginning) / rate
  const laps = loop ? Math.max(0, Math.floor(played / length + 1e-9)) : 0
  const start = clock.time - played + laps * length
  const movesBones = tracks.some(({ bones }) => bones)
  const [from, until] = [cells[at + ACTIVE_FROM], cells[at + ACTIVE_UNTIL]]
  if (loop && controller.clock === clock && Number.isFinite(until - from))
    return [{ start: from, end: until, repeats: false, movesBones }]
  return length > 0 ? [{ start, end: start + length, repeats: loop !== false, movesBones }] : []
}

/** The present lap of the longest loop, and the whole of each clip that plays once. */
export function defaultSpan({ tracks }: Character, clock: Clock): Span {
  const controllers = new Set(tracks.map(({ controller }) => controller))
  const runs = [...controllers].flatMap((controller) => runOf(controller, clock))
  // A blink goes round too, but the clip should close where the body's loop does.
  const [loop] = runs
    .filter(({ repeats }) => repeats)
    .sort((a, b) => Number(b.movesBones) - Number(a.movesBones) || b.end - b.start - (a.end - a.start))
  // What ended before that lap is over, unless the clock is one that is scrubbed.
  const isOver = ({ end }: Run): boolean => !!loop && end <= loop.start && clock.rate !== 0
  const spans = [...runs.filter((run) => !run.repeats && !isOver(run)), ...(loop ? [loop] : [])]
  if (spans.length === 0) return { start: clock.time, end: clock.time }
  return {
    start: Math.min(...spans.map(({ start }) => start)),
    end: Math.max(...spans.map(({ end }) => end)),
  }
}
