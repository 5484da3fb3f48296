import type { model as war3 } from 'war3-model'
import type { SequenceOptions } from '../../core/curves/sequence-options'
import { damagedIn, lookUp, type Source } from './source'

/** One of the file's tracks, which spans all of its sequences, and the property that it moves. */
export interface Track {
  target: number
  property: string
  /** For messages: 'the rotation of "Head"'. */
  place: string
  keys: war3.AnimVector
  /** Turns a value into ours. A slope is a Hermite tangent: a difference between values. */
  convert(value: ArrayLike<number>, slope: boolean): number[]
  /** The value in a sequence where it has no key. Left out, that is the value at rest. */
  fallback?: number[]
}

const INTERPOLATIONS = ['step', 'linear', 'hermite', 'bezier'] as const

export function isTrack(value: unknown): value is war3.AnimVector {
  return typeof value === 'object' && value !== null && 'Keys' in value
}

/** The length of a global sequence in milliseconds; undefined for no index, or -1. */
export function globalDuration(
  { file, model }: Source,
  place: string,
  index?: number | null,
): number | undefined {
  if (index === undefined || index === null || index === -1) return undefined
  const duration = lookUp(file, place, 'global sequence', model.GlobalSequences, index)
  if (!Number.isFinite(duration)) throw damagedIn(file, place, `its global sequence lasts ${duration}`)
  return Math.max(0, duration)
}

/** The items from frame `start` to frame `end` inclusive, in a list that is in order. */
export function between<T extends { Frame: number }>(items: T[], start: number, end: number): T[] {
  let low = 0
  for (let high = items.length; low < high;) {
    const middle = (low + high) >>> 1
    if (items[middle].Frame < start) low = middle + 1
    else high = middle
  }
  let past = low
  while (past < items.length && items[past].Frame <= end) past++
  return items.slice(low, past)
}

/** Keys as a sequence whose time 0 is frame `start`. */
export function toSequence(
  file: string,
  track: Track,
  keys: war3.AnimKeyframe[],
  start: number,
): SequenceOptions {
  const rotation = track.property === 'quaternion'
  const still = keys.length === 1 || track.property === 'visible'
  const interpolation = still ? 'step' : INTERPOLATIONS[track.keys.LineType]
  const gather = (part: 'Vector' | 'InTan' | 'OutTan'): number[] => {
    const slope = part !== 'Vector' && interpolation === 'hermite' && !rotation
    const numbers: number[] = []
    for (const key of keys) {
      const value = key[part] ?? key.Vector
      if (!value.every(Number.isFinite))
        throw damagedIn(file, track.place, `its key at ${key.Frame} holds ${value.join(', ')}`)
      numbers.push(...track.convert(value, slope))
    }
    return numbers
  }
  const times = keys.map(({ Frame }) => (Frame - start) / 1000)
  const sequence = { times, values: gather('Vector'), interpolation, rotation }
  const curved = interpolation === 'hermite' || interpolation === 'bezier'
  return curved ? { ...sequence, inTangents: gather('InTan'), outTangents: gather('OutTan') } : sequence
}

/** A track on a global sequence. It holds its first and last keys out to the ends of each lap. */
export function toGlobalSequence(file: string, track: Track, duration: number): SequenceOptions | undefined {
  const keys = between(track.keys.Keys, 0, duration)
  if (keys.length === 0) return undefined
  if (keys.length === 1 || duration === 0)
    return toSequence(file, track, keys.slice(-1), keys[keys.length - 1].Frame)
  const slopes = INTERPOLATIONS[track.keys.LineType] === 'hermite' && track.property !== 'quaternion'
  const hold = ({ Vector }: war3.AnimKeyframe, Frame: number): war3.AnimKeyframe => {
    const flat = slopes ? new Float32Array(Vector.length) : Vector
    return { Frame, Vector, InTan: flat, OutTan: flat }
  }
  const before = hold(keys[0], 0)
  const after = hold(keys[keys.length - 1], duration)
  keys[0] = { ...keys[0], InTan: before.InTan }
  keys[keys.length - 1] = { ...keys[keys.length - 1], OutTan: after.OutTan }
  if (keys[0].Frame > 0) keys.unshift(before)
  if (keys[keys.length - 1].Frame < duration) keys.push(after)
  return { ...toSequence(file, track, keys, 0), loop: true, duration: duration / 1000 }
}
