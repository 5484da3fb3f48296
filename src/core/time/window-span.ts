import type { Marker } from '../clip'
import type { Loop } from './group'

/** The controller whose windows are being looked at, the position to look at, and where a window's edges lie. */
export const span = {
  loop: true as Loop,
  duration: 0.5,
  /** A window holds the edge at which a playhead of this direction enters it, and not the other. */
  isForwards: true,
  position: 0.5,
  from: 0.5,
  until: 0.5,
}

const repeats = (): boolean => span.loop !== false && span.duration > 0

export const isMirrored = (lap: number): boolean => span.loop === 'pingpong' && lap % 2 !== 0

/** The lap of `span.position`, which rounding may put out by one. */
export const lapAround = (): number => (repeats() ? Math.floor(span.position / span.duration) : 0)

/** How many laps to either side of that have to be looked at. */
export const lapMargin = (): number => (repeats() ? 1 : 0)

/**
 * Sets `span.from` and `span.until` to a window's edges in a lap, before looping. It ends with the clip at the latest, and
 * has none if it begins later.
 */
export function locateWindow({ time, duration: length }: Marker, lap: number): void {
  const { duration } = span
  const end = Math.min(time + length!, duration)
  const from = isMirrored(lap) ? duration - end : time
  const until = isMirrored(lap) ? duration - time : end
  if (time > duration) return void (span.from = span.until = NaN)
  span.from = from === duration ? (lap + 1) * duration : lap * duration + from
  span.until = until === duration ? (lap + 1) * duration : lap * duration + until
}

/** Whether `span.position` lies in a window. */
export function isInWindow(marker: Marker): boolean {
  const { position, isForwards } = span
  for (let lap = lapAround() - lapMargin(); lap <= lapAround() + lapMargin(); lap++) {
    locateWindow(marker, lap)
    if (
      isForwards
        ? position >= span.from && position < span.until
        : position > span.from && position <= span.until
    )
      return true
  }
  return false
}
