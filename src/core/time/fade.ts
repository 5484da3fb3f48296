import { change, evaluated } from './moment'

// A fade's record. A change is kept as data: when it came, from what, and how long it takes.
export const FROM = 0
export const TARGET = 1
export const SINCE = 2
export const SPAN = 3
export const FADE = 4

/** Leaves a fade's value at `evaluated.time` in `evaluated.fade`. */
export function readFade(numbers: Float64Array, at: number): void {
  const target = (evaluated.fade = numbers[at + TARGET])
  const span = numbers[at + SPAN]
  if (span === 0 || evaluated.time >= numbers[at + SINCE] + span) return
  const progress = Math.max(0, (evaluated.time - numbers[at + SINCE]) / span)
  evaluated.fade = numbers[at + FROM] + (target - numbers[at + FROM]) * progress
}

/** Makes `change`, from wherever the fade is at that time. */
export function startFade(numbers: Float64Array, at: number): void {
  evaluated.time = change.time
  readFade(numbers, at)
  numbers[at + FROM] = evaluated.fade
  numbers[at + TARGET] = change.to
  numbers[at + SINCE] = change.time
  numbers[at + SPAN] = change.span
}

export const isFading = (numbers: Float64Array, at: number, clock: { time: number }): boolean =>
  numbers[at + SPAN] > 0 && clock.time < numbers[at + SINCE] + numbers[at + SPAN]
