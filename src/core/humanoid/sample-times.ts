import type { Channel } from '../clip'
import type { Sequence } from '../curves/sequence'

/** A little longer than a frame at 30 a second, so that keys at that rate get nothing between them. */
const LONGEST_GAP = 1 / 29
const MOST_GAPS = 4096

/** Every key's time, a moment before each jump, and enough times between to follow the curves. */
export function sampleTimes(channels: readonly Channel[], duration: number): number[] {
  const keys = new Set([0, duration])
  let last: ArrayLike<number> = []
  for (const { sequence } of channels) {
    const { times = last, form } = (sequence as Partial<Sequence>).segments ?? {}
    for (let i = 0; i < times.length; i++) {
      // Most channels have the times of the one before.
      if (times[i] !== last[i]) keys.add(times[i])
      if (form === 'step' || (i > 0 && times[i] === times[i - 1])) keys.add(times[i] * (1 - 1e-6))
    }
    last = times
  }
  const longest = Math.max(LONGEST_GAP, duration / MOST_GAPS)
  const samples: number[] = []
  Float64Array.from(keys)
    .filter((time) => time >= 0 && time <= duration)
    .sort()
    .forEach((time, i, all) => {
      const gap = (all[i + 1] ?? time) - time
      const steps = Math.ceil(gap / longest) || 1
      for (let k = 0; k < steps; k++) samples.push(time + (gap * k) / steps)
    })
  return samples
}
