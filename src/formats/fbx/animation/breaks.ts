import type { Budget } from '../../budget'
import type { KeyCurve } from './key-curve'

/** The times that cut a take into pieces over which some curves are smooth. */
export interface Breaks {
  /** In order, from 0 to the take's end. */
  times: number[]
  /** Whether a curve may jump at each. */
  jumps: boolean[]
}

/** Times closer than this, in seconds, are one. Repeats and exporters both round. */
export const INSTANT = 1e-7

export function findBreaks(curves: readonly KeyCurve[], duration: number, budget: Budget): Breaks {
  const corners = [0, duration]
  const jumps: number[] = []
  const visit = (time: number, isJump: boolean): void => {
    if (time < -INSTANT || time > duration + INSTANT) return
    corners.push(Math.max(0, Math.min(duration, time)))
    if (isJump) jumps.push(time)
  }
  for (const curve of curves) {
    const [first, last] = curve.cyclesWithin(duration)
    budget.spend((last - first + 1) * curve.keys.times.length)
    for (let cycle = 0; cycle <= last - first; cycle++) curve.visitBreaks(first + cycle, visit)
  }

  const breaks: Breaks = { times: [], jumps: [] }
  jumps.sort((a, b) => a - b)
  let jump = 0
  let previous = -Infinity
  for (const time of new Float64Array(corners).sort()) {
    if (time - previous < INSTANT / 2) continue
    while (jump < jumps.length && jumps[jump] < time - INSTANT) jump++
    breaks.times.push((previous = time))
    breaks.jumps.push(jump < jumps.length && jumps[jump] <= time + INSTANT)
  }
  return breaks
}
