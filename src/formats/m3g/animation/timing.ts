import type { Playhead } from '../../../core/curves/curve'
import type { ControllerSettings } from '../file/objects'

/** Programs write "until further notice" as the largest integer, or near it. In seconds: over 12 days. */
const FOR_EVER = 2 ** 30 / 1000

/** A playhead with a weight. */
export interface Weighted extends Playhead {
  influence: number
}

/** How a controller in the file turns the clip's playhead into time in one of its sequences. */
export interface Timing extends Pick<ControllerSettings, 'speed' | 'weight' | 'position' | 'worldTime'> {
  /** Whether it reads the playhead's unwrapped position, and so never feels the clip's seam. */
  runsOn: boolean
  from: number
  until: number
}

/** The file's world time by which a controller has shown all that it will of a sequence. */
export function endOf(settings: ControllerSettings, duration: number, loop: boolean): number {
  const { speed, position, worldTime, active } = settings
  if (active && active[1] < FOR_EVER) return active[1]
  const start = Math.max(0, active?.[0] ?? 0)
  if (speed === 0) return start
  if (loop) return start + duration / Math.abs(speed)
  return Math.max(start, worldTime + ((speed > 0 ? duration : 0) - position) / speed)
}

export function timingOf(settings: ControllerSettings, loop: boolean, clipDuration: number): Timing {
  const { speed, weight, position, worldTime } = settings
  const [from, end] = settings.active ?? [-Infinity, Infinity]
  // An interval that ends with the clip includes that moment, so that the last frame can hold.
  const until = end < clipDuration ? end : Infinity
  // Spelt out: spread objects differ in shape, and V8 then boxes each number that is read from them.
  return { speed, weight, position, worldTime, runsOn: loop && end >= FOR_EVER, from, until }
}

/** Whether sequence time is simply clip time, at full weight. */
export function isPlain(timing: Timing, loop: boolean): boolean {
  const { speed, weight, position, worldTime, runsOn, from, until } = timing
  const always = until === Infinity && (runsOn ? from === -Infinity : from <= 0)
  return always && runsOn === loop && speed === 1 && weight === 1 && position === worldTime
}

/** Writes the sequence time to `out`, with an influence of 1 inside the active interval and 0 outside. */
export function follow(timing: Timing, at: Playhead, out: Weighted): void {
  const time = timing.runsOn ? at.position : at.clipTime
  out.clipTime = out.position = timing.position + timing.speed * (time - timing.worldTime)
  out.influence = time >= timing.from && time < timing.until ? 1 : 0
}
