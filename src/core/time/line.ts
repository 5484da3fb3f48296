import { change, evaluated } from './moment'

// A line: a position at one time, and the rate at which it moves on. Nothing accumulates.
export const ANCHOR = 0
export const ANCHOR_TIME = 1
export const RATE = 2
export const LINE = 3

/** Sets `evaluated.position` from its `beginning` and `time`. */
export function readLine(numbers: Float64Array, at: number): void {
  const rate = (evaluated.rate = numbers[at + RATE])
  evaluated.position =
    evaluated.beginning + numbers[at + ANCHOR] + rate * (evaluated.time - numbers[at + ANCHOR_TIME])
}

/** Gives a line the rate in `change`, with no jump at that time. */
export function bendLine(numbers: Float64Array, at: number): void {
  numbers[at + ANCHOR] += numbers[at + RATE] * (change.time - numbers[at + ANCHOR_TIME])
  numbers[at + ANCHOR_TIME] = change.time
  numbers[at + RATE] = change.to
}
