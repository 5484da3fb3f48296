import type { Numbers } from './signal'

/** How closely straight lines between samples must follow a signal. */
export interface Fit {
  /** How far `value` is from the point that is `share` of the way from `start` to `end`. */
  error(start: Numbers, end: Numbers, share: number, value: Numbers): number
  tolerance: number
  /**
   * How many tolerances are allowed where there is a key on every frame. Nobody authored what lies between
   * those, and following its every ripple would make motion capture several times as large.
   */
  bakedSlack: number
}

/** No scale is taken to be smaller than this where another is divided by it. */
export const SMALLEST_SCALE = 1e-4

/** The largest error of any number, each divided by `unit` of its value. */
function lineError(unit: (value: number) => number): Fit['error'] {
  return (start, end, share, value) => {
    let worst = 0
    for (let i = 0; i < value.length; i++) {
      worst = Math.max(worst, Math.abs(start[i] + (end[i] - start[i]) * share - value[i]) / unit(value[i]))
    }
    return worst
  }
}

/** In radians, from the slerp that takes the short way. */
function arcError(start: Numbers, end: Numbers, share: number, value: Numbers): number {
  const dot = start[0] * end[0] + start[1] * end[1] + start[2] * end[2] + start[3] * end[3]
  // Near half a turn, rounding could send the slerp the other way round.
  if (Math.abs(dot) < 0.1) return Infinity
  const angle = Math.acos(Math.min(1, Math.abs(dot)))
  const sine = Math.sin(angle)
  const first = sine < 1e-6 ? 1 - share : Math.sin(angle * (1 - share)) / sine
  const second = Math.sign(dot) * (sine < 1e-6 ? share : Math.sin(angle * share) / sine)
  let cosine = 0
  for (let i = 0; i < 4; i++) cosine += value[i] * (start[i] * first + end[i] * second)
  return Math.sqrt(8 * Math.max(0, 1 - Math.abs(cosine)))
}

/** A frame that one bone adds is packed and retargeted for all, which a long capture cannot afford as often. */
const LONG_CAPTURE = { keys: 40_000, bakedSlack: 20 }

export function rotationFit(keysInTake: number): Fit {
  const bakedSlack = keysInTake > LONG_CAPTURE.keys ? LONG_CAPTURE.bakedSlack : 4
  return { error: arcError, tolerance: 5e-4, bakedSlack }
}

/** In proportion, since a scale that undoes another must do so however small that one is. */
export const SCALE_FIT: Fit = {
  error: lineError((value) => Math.max(Math.abs(value), SMALLEST_SCALE)),
  tolerance: 3e-4,
  bakedSlack: 3,
}

export const WEIGHT_FIT: Fit = { error: lineError(() => 1), tolerance: 3e-4, bakedSlack: 3 }

/** `size` is the model's, in the units of the position. */
export function positionFit(size: number): Fit {
  return { error: lineError(() => size), tolerance: 2e-4, bakedSlack: 3 }
}
