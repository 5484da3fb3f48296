import type { Controller } from '../core/time/controller'
import { evaluated } from '../core/time/moment'
import type { Track } from '../core/track'
import { influenceOf, momentOf, type Subject } from './subject'

/** The tracks that only carry `<PoseBlend>` weights have no time to show. */
export const plays = ({ clip }: Track): boolean => !clip.isPoseWeights

/** The controller with the most say in the pose, of those that have a length. */
export function heaviest(subject: Subject): Controller | undefined {
  const { tracks } = subject.character
  let best: Controller | undefined
  let most = -1
  for (let i = 0; i < tracks.length; i++) {
    const { controller, layer } = tracks[i]
    if (controller.duration === 0 || !plays(tracks[i])) continue
    layer.evaluate(momentOf(subject))
    const weight = evaluated.fade * influenceOf(controller, subject)
    if (weight > most) best = controller
    most = Math.max(most, weight)
  }
  return best
}

export const nameOf = ({ name, tracks }: Controller): string =>
  name ?? tracks.map(({ clip }) => clip.name).join(' + ')

/** Keeps a scrub off a loop's seam, where rounding would pick the other end. */
const MARGIN = 1e-6

/** Clip time per world time, which a transition, a blend space or a `time` input may have a say in. */
export function rateOf(controller: Controller, subject: Subject): number {
  controller.evaluate(momentOf(subject))
  return controller.isPinned ? 0 : evaluated.rate * controller.clock.rate
}

/** The world time at which a controller shows `clipTime` in its current lap. */
export function worldTimeFor(controller: Controller, subject: Subject, clipTime: number): number {
  const { duration, loop, clock } = controller
  const rate = rateOf(controller, subject)
  if (rate === 0) return clock.root.time
  const lap = loop === false ? 0 : Math.floor(evaluated.position / duration)
  const within = Math.min(Math.max(clipTime, MARGIN), duration - MARGIN)
  const position = lap * duration + (loop === 'pingpong' && lap % 2 !== 0 ? duration - within : within)
  return clock.root.time + (position - evaluated.position) / rate
}
