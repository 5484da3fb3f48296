import type { Curve } from '../curves/curve'
import { Sequence } from '../curves/sequence'
import { BONE_FLOATS, type Rig } from '../rig/rig'

/** A channel that is bound to a bone. `part` is 0 for position, 1 for rotation and 2 for scale. */
export interface BoneChannel {
  bone: number
  part: number
  curve: Curve
}

/** How a clip's channels are stored. */
export interface FramePlan {
  /** The frames' times. A time that stands twice is a jump. */
  times: number[]
  /** Sampled at each frame, and joined by straight lines in the kernel. */
  moving: BoneChannel[]
  /** Stored once. */
  constant: BoneChannel[]
  /** The constant positions and scales that equal the rest pose's. */
  resting: Set<BoneChannel>
  /** Sampled from their own keys on each use, because they would pack badly. */
  exact: BoneChannel[]
}

interface Candidate extends BoneChannel {
  needs: number[]
  jumps: number[]
}

/** Both leave a margin under the promised 1e-4 radians and 1e-5 of the model's size. */
const ANGLE_TOLERANCE = 7e-5
const SIZE_TOLERANCE = 7e-6
const MOST_SPLITS = 9
/** A packed clip may be this many times the size of its keys. */
const MOST_GROWTH = 8

/** Names the block that a channel's lane belongs to. */
export const blockOf = ({ bone, part }: BoneChannel): number => (bone >> 2) * 3 + part

/** A moment just before `time`, for the value that a jump leaves. */
export const justBefore = (time: number): number => time - Math.max(Math.abs(time), 1e-3) * 1e-13

/** The greatest error that a channel may have, in its own units. */
function toleranceOf({ bone, part }: BoneChannel, rig: Rig, size: number): number {
  if (part === 1) return ANGLE_TOLERANCE / 2
  // An error in a scale counts in proportion to it, and rigs in centimetres rest at 0.01.
  if (part === 2) return SIZE_TOLERANCE * (Math.min(1, Math.abs(rig.rest[bone * BONE_FLOATS + 7])) || 1)
  const parent = rig.parents[bone] < 0 ? [1, 0, 0] : rig.restMatrix(rig.parents[bone]).subarray(0, 3)
  return (SIZE_TOLERANCE * size) / (Math.hypot(...parent) || 1)
}

/** Adds the times between two keys that bring straight lines within tolerance. False if too many are needed. */
function refine(
  sequence: Sequence,
  from: number,
  to: number,
  tolerance: number,
  needs: number[],
  splits = 0,
): boolean {
  const a = sequence.sample(from)
  const b = sequence.sample(justBefore(to))
  // A wide turn is split even if it fits, since other channels' frames would change its pace.
  const wide = sequence.rotation && a.reduce((dot, value, c) => dot + value * b[c], 0) < 0.991
  const fits = (s: number): boolean => {
    const line = a.map((value, c) => value + (b[c] - value) * s)
    const length = sequence.rotation ? Math.hypot(...line) : 1
    const errors = sequence.sample(from + (to - from) * s).map((value, c) => value - line[c] / length)
    return Math.hypot(...errors) <= tolerance
  }
  if (!wide && (sequence.segments.form === 'slerp' || [0.21, 0.5, 0.79].every(fits))) return true
  if (splits === MOST_SPLITS) return false
  const middle = (from + to) / 2
  needs.push(middle)
  return (
    refine(sequence, from, middle, tolerance, needs, splits + 1) &&
    refine(sequence, middle, to, tolerance, needs, splits + 1)
  )
}

function toCandidate(channel: BoneChannel, sequence: Sequence, tolerance: number): Candidate | undefined {
  const { times, form, values } = sequence.segments
  const candidate: Candidate = { ...channel, needs: [times[0]], jumps: [] }
  const straight = form === 'lerp' && !sequence.rotation
  for (let key = 1; key < times.length; key++) {
    candidate.needs.push(times[key])
    let dot = 0
    for (let c = key * 4; c < key * 4 + 4 && form === 'slerp'; c++) dot += values[c] * values[c - 4]
    if (form === 'step' || times[key] === times[key - 1]) candidate.jumps.push(times[key])
    else if (
      !straight &&
      dot < 0.991 &&
      !refine(sequence, times[key - 1], times[key], tolerance, candidate.needs)
    ) {
      return undefined
    }
  }
  return candidate
}

function frameTimes(candidates: Candidate[]): number[] {
  const times = new Set<number>()
  const jumps = new Set<number>()
  let last: number[] = []
  for (const candidate of candidates) {
    const { needs } = candidate
    // Most channels have the times of the one before.
    for (let i = 0; i < needs.length; i++) if (needs[i] !== last[i]) times.add(needs[i])
    for (const time of candidate.jumps) jumps.add(time)
    last = needs
  }
  return [...times, ...jumps].sort((a, b) => a - b)
}

/** In words, with each frame's time. */
function framesSize(candidates: Candidate[]): number {
  const blocks = new Map(candidates.map((each) => [blockOf(each), each.curve.size * 4]))
  return frameTimes(candidates).length * [...blocks.values()].reduce((sum, size) => sum + size, 2)
}

/** Decides which channels share one list of frames, keeping the authored curves and a bounded size. */
export function planFrames(channels: BoneChannel[], rig: Rig): FramePlan {
  const plan: FramePlan = { times: [], moving: [], constant: [], resting: new Set(), exact: [] }
  const origin = rig.restMatrix(rig.order[0]).subarray(12, 15)
  let size = 0
  for (const bone of rig.order) {
    size = Math.max(
      size,
      Math.hypot(...origin.map((value, c) => rig.restMatrices[bone * 16 + 12 + c] - value)),
    )
  }
  let candidates: Candidate[] = []
  // Every channel may need a still block with its entry, and the clip needs a header.
  let budget = -8
  for (const channel of channels) {
    const { curve } = channel
    if (!(curve instanceof Sequence)) {
      plan.exact.push(channel)
      continue
    }
    const { times, values } = curve.options
    budget += MOST_GROWTH * (times.length + values.length * (curve.options.inTangents ? 3 : 1)) - 24
    const tolerance = toleranceOf(channel, rig, size || 1)
    if (curve.isConstant(tolerance / 4)) {
      const rest = rig.rest.subarray(channel.bone * BONE_FLOATS + (channel.part === 0 ? 0 : 7))
      const rests =
        channel.part !== 1 && curve.sample(0).every((value, c) => Math.abs(value - rest[c]) <= tolerance / 4)
      if (rests) plan.resting.add(channel)
      plan.constant.push(channel)
    } else {
      const candidate = curve.loop ? undefined : toCandidate(channel, curve, tolerance)
      if (candidate) candidates.push(candidate)
      else plan.exact.push(channel)
    }
  }

  // Dense channels cost everyone frames, and sparse ones waste theirs: drop whichever end saves more.
  candidates.sort((a, b) => a.needs.length - b.needs.length)
  while (candidates.length > 0 && framesSize(candidates) > budget) {
    const count = Math.ceil(candidates.length / 6)
    const dropSparse = framesSize(candidates.slice(count)) < framesSize(candidates.slice(0, -count))
    plan.exact.push(...(dropSparse ? candidates.slice(0, count) : candidates.slice(-count)))
    candidates = dropSparse ? candidates.slice(count) : candidates.slice(0, -count)
  }
  return { ...plan, moving: candidates, times: frameTimes(candidates) }
}
