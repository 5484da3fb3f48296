import type { Budget } from '../../budget'
import { findBreaks, INSTANT } from './breaks'
import type { Fit } from './fits'
import type { Numbers, Signal } from './signal'

/** Keys to be joined by straight lines. A time that stands twice is a jump. */
export interface Samples {
  times: number[]
  values: number[]
}

/** Where a cubic strays furthest from its chord. No whole number of turns looks straight at all three. */
const PROBES = [0.5 - Math.sqrt(1 / 12), 0.5 + Math.sqrt(1 / 12), 0.5]
/** In seconds. Nothing shorter is split. */
const SHORTEST = 1 / 4096
/** A frame at the lowest rate in common use, with room for rounding. */
const FRAME = 1 / 23

/** A time near the middle, on a grid that all channels share, so that a packed clip has few frames. */
function splitPoint(from: number, to: number): number {
  const step = 2 ** Math.floor(Math.log2((to - from) / 2))
  return Math.round((from + to) / 2 / step) * step
}

/** Whether an angle leaps between two frames, as baked Euler angles do when they wrap or pass gimbal lock. */
function flips(signal: Signal, from: number, to: number): boolean {
  return signal.angles?.some((curve) => Math.abs(curve.at(to) - curve.at(from)) > 135) ?? false
}

/**
 * Samples a signal at its curves' keys, and between them wherever a straight line would not fit.
 * `budget` is charged for the numbers that each sample reads or stores.
 */
export function sample(signal: Signal, duration: number, fit: Fit, budget: Budget): Samples {
  if (signal.curves.length === 0 || duration === 0) return { times: [0], values: [...signal.at(0)] }
  const { times, jumps } = findBreaks(signal.curves, duration, budget)
  const isBaked = duration / (times.length - 1) < FRAME
  const samples: Samples = { times: [], values: [] }

  function add(time: number, value: Numbers): void {
    budget.spend(Math.max(signal.curves.length, value.length + 1))
    samples.times.push(time)
    for (const number of value) samples.values.push(number)
  }

  function fits(from: number, start: Numbers, to: number, end: Numbers, slack: number): boolean {
    for (const share of PROBES) {
      const error = fit.error(start, end, share, signal.at(from + (to - from) * share))
      if (!(error <= fit.tolerance * slack)) return false
      // Between two baked frames there is one plain cubic, which the first two probes pin down.
      if (slack > 1 && share > 0.5) break
    }
    return true
  }

  /** Adds what is needed strictly between two samples. */
  function refine(from: number, start: Numbers, to: number, end: Numbers, slack: number): void {
    if (to - from < SHORTEST || fits(from, start, to, end, slack)) return
    const time = splitPoint(from, to)
    const middle = signal.at(time).slice()
    refine(from, start, time, middle, slack)
    add(time, middle)
    refine(time, middle, to, end, slack)
  }

  let start = signal.at(jumps[0] ? INSTANT : 0).slice()
  add(0, start)
  for (let i = 1; i < times.length; i++) {
    const from = times[i - 1]
    const to = times[i]
    const end = signal.at(jumps[i] ? to - INSTANT : to).slice()
    const isFrame = to - from < FRAME
    if (!(isFrame && flips(signal, from, to))) {
      refine(from, start, to, end, isBaked && isFrame ? fit.bakedSlack : 1)
    }
    add(to, (start = end))
    // The last frame shows what it shows in the tool, and not what would follow it.
    if (jumps[i]) add(to, (start = signal.at(to === duration ? to : to + INSTANT).slice()))
  }
  return samples
}
