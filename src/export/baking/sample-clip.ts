import type { Clip } from '../../core/clip'
import { Sequence } from '../../core/curves/sequence'
import { KeyLog } from '../keys/key-log'
import { Line } from '../keys/line'
import type { Probe } from '../keys/probe'

/** A curve with no keys of its own, such as a blink, is looked at this often. */
const RATE = 60
const MOST_TIMES = 1_000_000

/** A jump becomes two keys this near each other, which 32-bit times still tell apart. */
export const shortestGap = (time: number): number => Math.max(1e-5, time * 5e-7)

/** The clip's ends and the times of its keys, lap after lap for those that repeat by themselves. */
function listKeyTimes({ channels, duration }: Clip): Float64Array {
  const found = new Set([0, duration])
  const seen = new Set<object>()
  const addGrid = (): void => {
    const count = Math.min(Math.ceil(duration * RATE), MOST_TIMES)
    for (let i = 1; i < count && !seen.has(found); i++) found.add((duration * i) / count)
    seen.add(found)
  }
  for (const { sequence } of channels) {
    const times = sequence instanceof Sequence && sequence.segments.times
    const laps = sequence.loop ? Math.ceil(duration / sequence.duration) : 1
    if (!times || (laps > 1 && laps * times.length > MOST_TIMES)) addGrid()
    else if (!seen.has(times)) {
      for (let lap = 0; lap < laps; lap++) for (const time of times) found.add(time + lap * sequence.duration)
      seen.add(times)
    }
  }
  const times = Float64Array.from(found)
    .filter((time) => time >= 0 && time <= duration)
    .sort()
  return times.filter((time, i) => i === 0 || !(times[i + 1] - time < shortestGap(time)))
}

interface Sample {
  time: number
  numbers: Float64Array
}

/**
 * Reads the probes at each of a clip's keys, and between those wherever straight lines would stray. `seek` poses
 * the character at a time of the clip.
 */
export function sampleClip<Source extends Probe>(
  clip: Clip,
  probes: readonly Source[],
  seek: (time: number) => void,
): KeyLog<Source>[] {
  const logs = probes.map((probe) => new KeyLog(probe))
  const lines = probes.map((probe) => new Line(probe))
  let size = 0
  const starts = probes.map(({ rest }) => (size += rest.length) - rest.length)

  function sample(time: number): Sample {
    const numbers = new Float64Array(size)
    seek(time)
    probes.forEach((probe, i) => probe.read(numbers, starts[i]))
    return { time, numbers }
  }
  const keep = ({ time, numbers }: Sample): void =>
    logs.forEach((log, i) => log.add(time, numbers, starts[i]))

  // Two looks, since one in the middle would miss a curve that eases in and out.
  function refine(from: Sample, to: Sample): void {
    const third = (to.time - from.time) / 3
    if (third < shortestGap(to.time)) return keep(to)
    const [early, late] = [sample(from.time + third), sample(to.time - third)]
    const isStraight = lines.every((line, i) => {
      const at = starts[i]
      line.join(from.numbers, at, to.numbers, at)
      // A value that is never interpolated has to be caught as it changes.
      const isLate = probes[i].kind === 'step' && line.errorOf(to.numbers, at, 1) > 1
      return !(
        isLate ||
        line.errorOf(early.numbers, at, 1 / 3) > 1 ||
        line.errorOf(late.numbers, at, 2 / 3) > 1
      )
    })
    if (isStraight) return keep(to)
    refine(from, early)
    refine(early, late)
    refine(late, to)
  }

  let last: Sample | undefined
  for (const time of listKeyTimes(clip)) {
    const next = sample(time)
    if (last) refine(last, next)
    else keep(next)
    last = next
  }
  return logs
}
