import { Sequence } from '../../core/curves/sequence'
import { STAND, type Posture } from './posture'

/** A time, then the values at that time. */
export type Key = readonly number[]

/** A smooth curve through keys that never overshoots them, and is still at both ends. */
export function easeThrough(keys: readonly Key[]): (time: number) => number[] {
  const tangents = keys.flatMap((key, k) =>
    key.slice(1).map((value, i) => {
      if (k === 0 || k === keys.length - 1) return 0
      const [before, after] = [keys[k - 1], keys[k + 1]].map(
        (near) => (near[i + 1] - value) / (near[0] - key[0]),
      )
      return before * after > 0 ? (2 * before * after) / (before + after) : 0
    }),
  )
  const sequence = new Sequence({
    times: keys.map((key) => key[0]),
    values: keys.flatMap((key) => key.slice(1)),
    interpolation: 'cubic',
    inTangents: tangents,
    outTangents: tangents,
  })
  return (time) => Array.from(sequence.sample(time))
}

/** A movement through each part's keys. Where a part has no key at an end, it is in the standing posture there. */
export function fromStanding(
  duration: number,
  parts: Partial<Record<keyof Posture, readonly Key[]>>,
): (time: number) => Posture {
  const curves = Object.entries(parts).map(([part, keys]) => {
    const rest = STAND[part as keyof Posture]
    const first = keys[0][0] > 0 ? [[0, ...rest]] : []
    const last = keys[keys.length - 1][0] < duration ? [[duration, ...rest]] : []
    return [part, easeThrough([...first, ...keys, ...last])] as const
  })
  return (time) => ({ ...STAND, ...Object.fromEntries(curves.map(([part, curve]) => [part, curve(time)])) })
}
