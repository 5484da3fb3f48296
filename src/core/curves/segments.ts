import { dotOfRotations } from '../rotation'
import { selectKeys, type Keys, type SequenceOptions } from './sequence-options'
import { deriveTangents } from './spline-tangents'

/** Every engine's conventions come down to one of these. `short-squad` keeps its last slerp short too. */
export type Form = 'step' | 'lerp' | 'hermite' | 'slerp' | 'squad' | 'short-squad'

/** Keys ready to sample: loops unrolled, signs settled, tangents scaled to their segment. */
export interface Segments {
  form: Form
  size: number
  times: Float64Array
  values: Float64Array
  /** For the cubic forms: each segment's leaving tangent, then its arriving one. */
  tangents: Float64Array
}

function chooseForm({ interpolation = 'linear', rotation, arc = 'shortest' }: SequenceOptions): Form {
  const spherical = rotation && arc !== 'components'
  if (interpolation === 'step') return 'step'
  if (interpolation === 'linear') return spherical && arc !== 'nlerp' ? 'slerp' : 'lerp'
  if (interpolation === 'cubic' || !spherical) return 'hermite'
  return interpolation === 'spline' ? 'squad' : 'short-squad'
}

/** Puts the last key before the first and the first after the last, so a loop needs no special case. */
function unrollLoop(keys: Keys, duration: number): void {
  const extend = (list: Float64Array, width: number): Float64Array => {
    const longer = new Float64Array(list.length + 2 * width)
    longer.set(list.subarray(-width))
    longer.set(list, width)
    longer.set(list.subarray(0, width), list.length + width)
    return longer
  }
  keys.times = extend(keys.times, 1)
  keys.times[0] -= duration
  keys.times[keys.times.length - 1] += duration
  keys.values = extend(keys.values, keys.size)
  keys.inTangents &&= extend(keys.inTangents, keys.size)
  keys.outTangents &&= extend(keys.outTangents, keys.size)
}

function segmentTangents(keys: Keys, form: Form, { interpolation }: SequenceOptions): Float64Array {
  const { size, times, values, inTangents, outTangents } = keys
  if (!inTangents || !outTangents) return NO_TANGENTS
  const tangents = new Float64Array(2 * (values.length - size))
  const controlPoints = interpolation === 'bezier' && form === 'hermite'
  for (let i = 0; i < times.length - 1; i++) {
    const scale = interpolation === 'cubic' ? times[i + 1] - times[i] : 1
    for (let from = i * size, to = from + size; from < (i + 1) * size; from++, to++) {
      const out = controlPoints ? 3 * (outTangents[from] - values[from]) : scale * outTangents[from]
      const into = controlPoints ? 3 * (values[to] - inTangents[to]) : scale * inTangents[to]
      tangents[from + i * size] = out
      tangents[to + i * size] = into
    }
  }
  return tangents
}

function normalizeEach(list: Float64Array): void {
  for (let i = 0; i < list.length; i += 4) {
    const length = Math.sqrt(list[i] ** 2 + list[i + 1] ** 2 + list[i + 2] ** 2 + list[i + 3] ** 2)
    for (let c = 0; c < 4; c++) list[i + c] = length > 0 ? list[i + c] / length : Number(c === 3)
  }
}

/** Flips keys so that each segment goes the short way, and flips control rotations along with them. */
function takeShortWay({ form, values, tangents }: Segments, blind: boolean): void {
  const negate = (list: Float64Array, at: number): void => {
    for (let c = at; c < at + 4; c++) list[c] = -list[c]
  }
  let flipped = false
  for (let at = 0; at + 4 < values.length; at += 4) {
    let dot = 0
    for (let c = at; c < at + 4; c++) dot += values[c] * values[c + 4]
    if (dot < 0) negate(values, at + 4)
    if (tangents.length) {
      if (flipped) negate(tangents, 2 * at)
      // Ogre leaves the arriving control rotation unflipped, whichever way the keys go.
      const opposed = dotOfRotations(tangents.subarray(2 * at), tangents.subarray(2 * at + 4)) < 0
      if (form === 'short-squad' ? opposed : blind ? flipped : dot < 0) negate(tangents, 2 * at + 4)
    }
    flipped = dot < 0
  }
}

const NO_TANGENTS = /* @__PURE__ */ new Float64Array(0)

export function toSegments(options: SequenceOptions): Segments {
  const { rotation, arc = 'shortest', interpolation } = options
  const keys = selectKeys(options)
  const form = chooseForm(options)
  const spherical = rotation && arc !== 'components' && form !== 'hermite'
  if (spherical) normalizeEach(keys.values)
  if (interpolation === 'spline') deriveTangents(keys, options, form === 'squad')
  if (options.loop) unrollLoop(keys, options.duration ?? 0)
  const tangents = segmentTangents(keys, form, options)
  const segments = { form, size: keys.size, times: keys.times, values: keys.values, tangents }
  if (spherical) normalizeEach(tangents)
  if (spherical && form !== 'step' && arc !== 'unflipped') takeShortWay(segments, options.spacing === 'blind')
  return segments
}
