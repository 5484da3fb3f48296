import type { Channel } from '../clip'
import type { Sequence } from '../curves/sequence'

/** A little longer than a frame at 30 a second, so that keys at that rate get nothing between them. */
const LONGEST_GAP = 1 / 29
const MOST_GAPS = 4096

/** Every key's time, a moment before each jump, and enough times between to follow the curves. */
export function sampleTimes(channels: readonly Channel[], duration: number): number[] {
  const keys = new Set([0, duration])
  for (const { sequence } of channels) {
    const { segments } = sequence as Partial<Sequence>
    segments?.times.forEach((time, i, all) => {
      keys.add(time)
      if (time === all[i - 1] || segments.form === 'step') keys.add(time * (1 - 1e-6))
    })
  }
  return [...keys]
    .filter((time) => time >= 0 && time <= duration)
    .sort((a, b) => a - b)
    .flatMap((time, i, all) => {
      const gap = (all[i + 1] ?? time) - time
      const length = Math.ceil(gap / Math.max(LONGEST_GAP, duration / MOST_GAPS)) || 1
      return Array.from({ length }, (_, k) => time + (gap * k) / length)
    })
}
