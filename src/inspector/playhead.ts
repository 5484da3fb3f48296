import type { Controller } from '../core/time/controller'
import { evaluated, PRESENT } from '../core/time/moment'
import type { Track } from '../core/track'
import { weightOf } from '../react/tracks/weight-of'
import type { Character } from '../three/character/character'

/** The tracks that only carry `<PoseBlend>` weights have no time to show. */
export const plays = ({ clip }: Track): boolean => !clip.isPoseWeights

/** The controller with the most say in the pose, of those that have a length. */
export function heaviest({ tracks }: Character): Controller | undefined {
  let best: Track | undefined
  for (let i = 0; i < tracks.length; i++) {
    const track = tracks[i]
    if (track.controller.duration > 0 && plays(track) && (!best || weightOf(track) > weightOf(best)))
      best = track
  }
  return best?.controller
}

export const nameOf = ({ name, tracks }: Controller): string =>
  name ?? tracks.map(({ clip }) => clip.name).join(' + ')

/** Keeps a scrub off a loop's seam, where rounding would pick the other end. */
const MARGIN = 1e-6

/** Whether world time moves it at all. */
export const canScrub = ({ rate, isPinned, clock }: Controller): boolean =>
  rate !== 0 && !isPinned && clock.rate !== 0

/** The world time at which a controller shows `clipTime` in its current lap. */
export function worldTimeFor(controller: Controller, clipTime: number): number {
  const { duration, loop, clock } = controller
  controller.evaluate(PRESENT)
  // A blend space or a `time` input may overrule the speed.
  const rate = controller.isPinned ? 0 : evaluated.rate * clock.rate
  if (rate === 0) return clock.root.time
  const lap = loop === false ? 0 : Math.floor(evaluated.position / duration)
  const within = Math.min(Math.max(clipTime, MARGIN), duration - MARGIN)
  const position = lap * duration + (loop === 'pingpong' && lap % 2 !== 0 ? duration - within : within)
  return clock.root.time + (position - evaluated.position) / rate
}
