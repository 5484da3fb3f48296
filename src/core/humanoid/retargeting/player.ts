import { BONE_PROPERTIES, type Channel } from '../../clip'
import { findKey, type Curve } from '../../curves/curve'
import type { Sequence } from '../../curves/sequence'
import { localOf } from '../../rig/hierarchy'
import type { Rig } from '../../rig/rig'
import type { Step } from './posed-body'

/** A channel on a bone's transform, with the bone's index in the source. */
export type BoneChannel = Channel & { readonly target: number }

const NO_KEYS = /* @__PURE__ */ new Float64Array(0)
const value = /* @__PURE__ */ new Float64Array(4)
const playhead = { clipTime: 0, position: 0 }

/** Fills `out` with a curve's values at `times`, from index `first` on. The last time stands in for any more. */
function sample(out: Float64Array, curve: Curve, times: Float64Array, first: number): void {
  const { size, loop } = curve
  const { segments } = curve as Partial<Sequence>
  // Rotations of other forms are normalised only as they are read.
  const plain = segments && !loop && (size < 4 || segments.form === 'slerp')
  const [keys, values] = plain ? [segments.times, segments.values] : [NO_KEYS, NO_KEYS]
  let key = plain ? Math.max(0, findKey(keys, times.subarray(first))) : 0
  for (let at = 0, frame = first; at < out.length; at += size, frame++) {
    const time = times[Math.min(frame, times.length - 1)]
    while (key + 1 < keys.length && keys[key + 1] <= time) key++
    if (key < keys.length && keys[key] === time) {
      for (let c = 0; c < size; c++) out[at + c] = values[key * size + c]
    } else {
      playhead.clipTime = playhead.position = time
      curve.read(playhead, value)
      for (let c = 0; c < size; c++) out[at + c] = value[c]
    }
  }
}

/** Ties the channels to their bones' steps, and returns what samples them for the block from frame `first` on. */
export function play(
  steps: Step[],
  channels: readonly BoneChannel[],
  times: Float64Array,
): (first: number) => void {
  const stepOf = new Map(steps.map((step) => [step.bone, step]))
  const moving = channels.flatMap(({ target, property, sequence: curve }) => {
    const step = stepOf.get(target)
    const part = BONE_PROPERTIES.indexOf(property)
    if (!step || (step.turnsOnly && part !== 1)) return []
    const steady = (curve as Partial<Sequence>).isConstant?.()
    const out = (step.local[part] = new Float64Array(curve.size * (steady ? 1 : step.place.scale.length)))
    if (steady) sample(out, curve, times, 0)
    return steady ? [] : { curve, out }
  })
  return (first) => moving.forEach(({ curve, out }) => sample(out, curve, times, first))
}

/** `count` poses from the middles of equal stretches of a clip, which leaves out a calibration frame. */
export function spreadPoses(
  rig: Rig,
  channels: readonly BoneChannel[],
  duration: number,
  count: number,
): Float64Array[] {
  return Array.from({ length: count }, (_, i) => {
    const pose = rig.rest.slice()
    playhead.clipTime = playhead.position = (duration * (i + 0.5)) / count
    for (const { target, property, sequence } of channels) {
      sequence.read(playhead, localOf(pose, target)[BONE_PROPERTIES.indexOf(property)])
    }
    return pose
  })
}

/** Whether there is a key at every frame of film or video, and no jump. */
function isFramed(times: Float64Array): boolean {
  for (let i = 1; i < times.length; i++)
    if (times[i] === times[i - 1] || times[i] - times[i - 1] > 1 / 23) return false
  return times.length > 30
}

/**
 * The channels whose keys set the pace. In a clip with a key a frame, a loader may add a few keys between frames to
 * follow one bone's curve more closely, and baking every bone at those would multiply the work.
 */
export function withoutRefinements(channels: readonly BoneChannel[]): BoneChannel[] {
  const framed = channels.flatMap((channel) => {
    const { times = NO_KEYS, form } = (channel.sequence as Partial<Sequence>).segments ?? {}
    return form !== 'step' && isFramed(times)
      ? { channel, keys: times.length, span: `${times[0]} ${times.at(-1)}` }
      : []
  })
  const [pace] = framed.sort((a, b) => a.keys - b.keys)
  const refined = framed.slice(1).filter(({ keys, span }) => span === pace.span && keys < 1.5 * pace.keys)
  const left = new Set(refined.map(({ channel }) => channel))
  return channels.filter((channel) => !left.has(channel))
}
