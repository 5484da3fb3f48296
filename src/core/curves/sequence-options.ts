import { checkChoice, SinewError } from '../errors'

/**
 * How a sequence moves between keys.
 * - `step` holds each key. `linear` is a straight line, and slerp on rotations.
 * - `spline` derives its tangents from the neighbouring keys, and is squad on rotations.
 * - `hermite` takes tangents per segment and `bezier` absolute control points. On rotations both are squad
 *   through the given control rotations, as in MDX.
 * - `cubic` is glTF's CUBICSPLINE: tangents per unit of time, rotations by component.
 */
export type Interpolation = 'step' | 'linear' | 'spline' | 'hermite' | 'bezier' | 'cubic'

/**
 * Which way rotations turn between keys.
 * - `shortest`: slerp or squad the short way round.
 * - `unflipped`: M3G's SLERP and SQUAD, which keep the keys' signs and so can turn up to a full circle.
 * - `nlerp`: Ogre's default, a normalised straight line the short way round.
 * - `components`: M3G's LINEAR and SPLINE, which treat a rotation as four plain numbers.
 */
export type Arc = 'shortest' | 'unflipped' | 'nlerp' | 'components'

/** Keyframes as plain data. */
export interface SequenceOptions {
  /** Never decreasing. Two keys at one time make a jump. */
  times: ArrayLike<number>
  /** The keys' values, end to end. */
  values: ArrayLike<number>
  /** How it passes from one key to the next. Default `'linear'`. */
  interpolation?: Interpolation
  /** One for each value, for `hermite`, `bezier` and `cubic`. */
  inTangents?: ArrayLike<number>
  /** One for each value, for `hermite`, `bezier` and `cubic`. */
  outTangents?: ArrayLike<number>
  /** The values are quaternions (x, y, z, w). A track on a rotation sets this by itself. */
  rotation?: boolean
  /** Default `'shortest'`. */
  arc?: Arc
  /** Whether a `spline` minds the time between keys (M3G, the default) or not (Ogre). */
  spacing?: 'aware' | 'blind'
  /** Repeat every `duration`, running from the last key back to the first. */
  loop?: boolean
  /** Default: the last key's time. A loop must state it. */
  duration?: number
  /** The first and last key in use, inclusive. With last before first, it wraps round the end of the list. */
  validRange?: readonly [first: number, last: number]
}

/** The keys in use, in playing order. */
export interface Keys {
  size: number
  times: Float64Array
  values: Float64Array
  inTangents?: Float64Array
  outTangents?: Float64Array
}

const INTERPOLATIONS: Interpolation[] = ['step', 'linear', 'spline', 'hermite', 'bezier', 'cubic']

function refuse(cause: string): never {
  throw new SinewError('invalid-keys', cause)
}

const soundKeys = /* @__PURE__ */ new WeakSet<ArrayLike<number>>()

/**
 * Lets sequences keep these times or values with no check and no copy, which halves a long clip's memory.
 * Every number must be finite, and the giver must not use them again: rotations are normalised in place.
 */
export function handOver(keys: Float64Array): Float64Array {
  soundKeys.add(keys)
  return keys
}

/** Checks the options and copies out the keys of the valid range. */
export function selectKeys(options: SequenceOptions): Keys {
  const { times, values, interpolation = 'linear', duration, loop } = options
  const total = times.length
  const size = values.length / total
  const hasTangents = INTERPOLATIONS.indexOf(checkChoice('interpolation', interpolation, INTERPOLATIONS)) > 2
  if (!Number.isInteger(size) || size < 1) {
    refuse(`A sequence has ${total} times and ${values.length} numbers. Give one whole value for each time.`)
  }
  if (options.rotation && size !== 4) refuse(`A rotation key has ${size} numbers. Give x, y, z and w.`)
  const [first, last] = options.validRange ?? [0, total - 1]
  if (!(first in times && last in times)) {
    refuse(`The valid range is keys ${first} to ${last}, but the keys are 0 to ${total - 1}.`)
  }
  const count = ((last - first + total) % total) + 1

  const pick = (what: string, from: ArrayLike<number> | undefined, width: number): Float64Array => {
    if (from?.length !== total * width) refuse(`"${interpolation}" needs an ${what} for every value.`)
    if (!options.validRange && soundKeys.has(from)) return from as Float64Array
    const picked = new Float64Array(count * width)
    for (let i = 0; i < picked.length; i++) {
      const at = (first * width + i) % from.length
      if (!Number.isFinite(from[at])) refuse(`The ${what} of key ${Math.floor(at / width)} is ${from[at]}.`)
      picked[i] = from[at]
    }
    return picked
  }
  const keys: Keys = { size, times: pick('time', times, 1), values: pick('value', values, size) }
  if (hasTangents) {
    keys.inTangents = pick('in-tangent', options.inTangents, size)
    keys.outTangents = pick('out-tangent', options.outTangents, size)
  }

  const describe = (i: number): string => `key ${(first + i) % total} (time ${keys.times[i]})`
  for (let i = 1; i < count; i++) {
    if (keys.times[i] < keys.times[i - 1]) {
      refuse(`Keys are out of order: ${describe(i)} follows ${describe(i - 1)}. Sort them by time.`)
    }
  }
  if (loop && !duration)
    refuse(`A looping sequence has no duration. Give one that reaches ${describe(count - 1)}.`)
  if (duration !== undefined && !(duration >= keys.times[count - 1] && duration < Infinity)) {
    refuse(`The duration is ${duration}. Give one that reaches ${describe(count - 1)}.`)
  }
  if (loop && keys.times[0] < 0) refuse(`A loop starts at time 0, but ${describe(0)} comes before that.`)
  return keys
}
