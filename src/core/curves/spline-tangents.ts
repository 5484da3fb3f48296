import { dotOfRotations, multiplyRotations, rotationBetween } from '../rotation'
import type { Keys, SequenceOptions } from './sequence-options'

/** Half the rotation from `from` to `to`, as axis times angle. */
function logBetween(from: Float64Array, to: Float64Array): number[] {
  const [x, y, z, w] = rotationBetween(new Float64Array(4), from, to)
  const sine = Math.hypot(x, y, z)
  return [x, y, z].map((value) => (sine > 0 ? (value * Math.atan2(sine, w)) / sine : 0))
}

function turnBy(from: Float64Array, log: number[]): number[] {
  const angle = Math.hypot(...log)
  const axis = log.map((value) => (angle > 0 ? (value * Math.sin(angle)) / angle : 0))
  return multiplyRotations([], from, [...axis, Math.cos(angle)])
}

/**
 * Derives a spline's tangents: per segment for plain values, and squad's control rotations for `squad`.
 * Spacing-aware splines are M3G's, which ease in and out; blind ones are Ogre's.
 */
export function deriveTangents(keys: Keys, options: SequenceOptions, squad: boolean): void {
  const { size, times, values } = keys
  const { loop, duration = 0 } = options
  const last = times.length - 1
  const blind = options.spacing === 'blind'
  const key = (i: number): Float64Array => values.subarray(i * size, (i + 1) * size)
  const closed = blind && last > 0 && key(0).every((value, c) => value === key(last)[c])
  const wrap = duration - times[last] + times[0]
  const shortest = !blind && options.arc !== 'unflipped'
  const neighbour = (i: number, other: number): Float64Array =>
    squad && shortest && dotOfRotations(key(i), key(other)) < 0
      ? key(other).map((value) => -value)
      : key(other)
  keys.inTangents = new Float64Array(values.length)
  keys.outTangents = new Float64Array(values.length)

  for (let i = 0; i <= last; i++) {
    const here = key(i)
    const previous = neighbour(i, i > 0 ? i - 1 : closed ? last - 1 : loop ? last : i)
    const next = neighbour(i, i < last ? i + 1 : closed ? 1 : loop ? 0 : i)
    const before = i > 0 ? times[i] - times[i - 1] : wrap
    const after = i < last ? times[i + 1] - times[i] : wrap
    const still = (!loop && (i === 0 || i === last)) || before + after === 0
    const inFactor = blind ? 1 : still ? 0 : (2 * before) / (before + after)
    const outFactor = blind ? 1 : still ? 0 : (2 * after) / (before + after)

    const arriving = squad ? logBetween(previous, here) : Array.from(here, (value, c) => value - previous[c])
    const leaving = squad ? logBetween(here, next) : Array.from(here, (value, c) => next[c] - value)
    const slope = arriving.map((value, c) => (value + leaving[c]) / 2)
    const into = slope.map((value, c) => (squad ? (arriving[c] - inFactor * value) / 2 : inFactor * value))
    const out = slope.map((value, c) => (squad ? (outFactor * value - leaving[c]) / 2 : outFactor * value))
    keys.inTangents.set(squad ? turnBy(here, into) : into, i * size)
    keys.outTangents.set(squad ? turnBy(here, out) : out, i * size)
  }
}
