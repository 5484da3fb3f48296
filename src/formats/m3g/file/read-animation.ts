import type { SequenceOptions } from '../../../core/curves/sequence-options'
import type { ObjectReader } from './object-reader'
import { PROPERTIES, type ControllerSettings, type Keyframes, type Property, type Track } from './objects'

const MILLISECONDS = 1000

/** LINEAR, SLERP, SPLINE, SQUAD and STEP. */
const INTERPOLATIONS = [
  { interpolation: 'linear', arc: 'components' },
  { interpolation: 'linear', arc: 'unflipped', rotation: true },
  { interpolation: 'spline', arc: 'components' },
  { interpolation: 'spline', arc: 'unflipped', rotation: true },
  { interpolation: 'step', arc: 'components' },
] satisfies Partial<SequenceOptions>[]

function suits(property: Property, size: number): boolean {
  if (property === 'morph weights') return true
  if (property === 'scale') return size === 1 || size === 3
  if (property === 'crop') return size === 2 || size === 4
  if (property === 'orientation') return size === 4
  return size === (property === 'translation' || property.endsWith('color') ? 3 : 1)
}

export function readController(data: ObjectReader): ControllerSettings {
  const base = data.animatable()
  const [speed, weight] = data.floats(2)
  const start = data.i32() / MILLISECONDS
  const end = data.i32() / MILLISECONDS
  const position = data.f32() / MILLISECONDS
  const worldTime = data.i32() / MILLISECONDS
  if (weight < 0) throw data.corrupt(`its weight is ${weight}`)
  if (start > end) throw data.corrupt(`it is active from ${start} s to ${end} s`)
  const active: ControllerSettings['active'] = start === end ? undefined : [start, end]
  return { ...base, kind: 'controller', speed, weight, active, position, worldTime }
}

export function readKeyframes(data: ObjectReader): Keyframes {
  const base = data.animatable()
  const curve = data.choice('the interpolation', 176, INTERPOLATIONS)
  const loop = data.choice('the repeat mode', 192, [false, true])
  const width = data.choice('the key encoding', 0, [4, 1, 2])
  const duration = data.u32() / MILLISECONDS
  const validRange = [data.u32(), data.u32()] as const
  const size = data.u32()
  const count = data.u32()
  if (size === 0 || count === 0) throw data.corrupt(`it has ${count} keys of ${size} numbers`)
  const bias = data.floats(width === 4 ? 0 : size)
  const scale = data.floats(bias.length)
  data.need(count * (4 + size * width))
  data.state.budget.spend(count * size * 8, data.label)

  const times = new Float64Array(count)
  const values = new Float64Array(count * size)
  for (let key = 0, at = 0; key < count; key++) {
    times[key] = data.u32() / MILLISECONDS
    for (let c = 0; c < size; c++, at++) {
      if (width === 4) values[at] = data.f32()
      else values[at] = bias[c] + scale[c] * (width === 1 ? data.u8() / 0xff : data.u16() / 0xffff)
    }
  }
  const options = { ...curve, times, values, loop, duration, validRange }
  return { ...base, kind: 'keyframe sequence', options }
}

export function readTrack(data: ObjectReader): Track {
  const base = data.animatable()
  const keyframes = data.required('keyframe sequence')
  const controller = data.optional('controller')
  const id = data.u32()
  if (!(id - 256 in PROPERTIES)) throw data.corrupt(`it animates property ${id}, which M3G does not have`)
  const property = PROPERTIES[id - 256]
  const size = keyframes.options.values.length / keyframes.options.times.length
  if (!suits(property, size)) throw data.corrupt(`keys of ${size} numbers cannot animate ${property}`)
  return { ...base, kind: 'track', keyframes, controller, property }
}
