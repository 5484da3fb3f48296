/** Where a controller stands. Times travel in objects because V8 boxes a fraction passed as an argument. */
export interface Playhead {
  /** Time in the clip, after looping or clamping. */
  clipTime: number
  /** Time in the clip before looping or clamping. Curves that repeat by themselves read this. */
  position: number
}

/** A value as a function of time. `Sequence` is the keyframed kind; speech and blinking are others. */
export interface Curve {
  /** How many numbers one value has. */
  readonly size: number
  /** When the curve ends, or how long one lap takes. */
  readonly duration: number
  /** Whether the curve runs on by itself, reading the playhead's `position`. */
  readonly loop: boolean
  /** Writes the value at the playhead to the start of `out`. */
  read(at: Playhead, out: Float64Array): void
  /** How much clip time can pass, forwards or backwards, before the value changes. 0 is always right. */
  steadyFor(at: Playhead, forwards: boolean): number
}

/** The last index whose time is at most `cursor[0]`, or -1 before the first. */
export function findKey(times: Float64Array, cursor: Float64Array): number {
  const time = cursor[0]
  const last = times.length - 1
  if (time >= times[last]) return last
  if (!(time >= times[0])) return -1
  // Most clips have evenly spaced keys, where this guess is right and no search is needed.
  const guess = (((time - times[0]) / (times[last] - times[0])) * last) | 0
  let low = times[guess] <= time ? guess + 1 : 0
  let high = low === 0 ? guess : times[low] > time ? low : last
  while (low < high) {
    const middle = (low + high) >>> 1
    if (times[middle] <= time) low = middle + 1
    else high = middle
  }
  return low - 1
}
