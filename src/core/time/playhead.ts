import { cells } from '../memory/cells'
import { FADE, readFade } from './fade'
import { LINE, readLine } from './line'
import { evaluated } from './moment'

// A playhead is a line, and how it came about. An instance of a crowd may have one of its own.
export const IS_FROM_END = LINE
/** The rate, were it not paused. */
export const SPEED = 4
/** NaN until it has one. */
export const START = 5
/** Whether it has never been placed or re-anchored, so that a speed still counts as its first. */
export const IS_AT_START = 6
export const PLAYHEAD = 7

// A controller's record is a playhead, its settings, a fade, and what the last frame made of them.
export const OFFSET = 7
export const DURATION = 8
/** An index into `LOOPS`. */
export const LOOP = 9
/** The clip time that an input gives, or NaN. */
export const PINNED = 10
export const ACTIVE_FROM = 11
export const ACTIVE_UNTIL = 12
export const IS_ENABLED = 13
/** Whether it runs on the stage's clock with no override, so that a frame needs nothing but this record. */
export const IS_ON_STAGE = 14
/** The address of its event cursor, if it has a listener. */
export const CURSOR = 15
export const POSITION = 16
export const CLIP_TIME = 17
export const INFLUENCE = 18
export const WEIGHT = 19
/** The address of its steering, if it is in a group. */
export const STEERED_BY = WEIGHT + FADE
export const CONTROLLER = STEERED_BY + 1

export const LOOPS = [false, true, 'pingpong'] as const

/** Where a playhead of the controller at `at` has run to. */
export function readPlayhead(numbers: Float64Array, playhead: number, at: number): void {
  evaluated.isFromEnd = numbers[playhead + IS_FROM_END] === 1
  evaluated.beginning = cells[at + OFFSET] + (evaluated.isFromEnd ? cells[at + DURATION] : 0)
  readLine(numbers, playhead)
}

/** The controller's own position and influence, before any group steers them. */
export function readController(numbers: Float64Array, playhead: number, at: number): void {
  const { time } = evaluated
  readPlayhead(numbers, playhead, at)
  if (!Number.isNaN(cells[at + PINNED])) evaluated.position = cells[at + PINNED] + cells[at + OFFSET]
  readFade(cells, at + WEIGHT)
  const isActive = time >= cells[at + ACTIVE_FROM] && time < cells[at + ACTIVE_UNTIL]
  evaluated.influence = isActive ? evaluated.fade * cells[at + IS_ENABLED] : 0
}

/** Sets `evaluated.clipTime` from its `position`. */
export function wrap(at: number): void {
  const { position } = evaluated
  const duration = cells[at + DURATION]
  const period = cells[at + LOOP] * duration
  if (period === 0) {
    evaluated.clipTime = position < 0 ? 0 : position > duration ? duration : position
    return
  }
  const phase = Math.max(0, position - Math.floor(position / period) * period)
  if (phase === 0 && evaluated.isFromEnd && period === duration) evaluated.clipTime = duration
  else evaluated.clipTime = phase > duration ? period - phase : phase
}

/** Keeps the evaluation as the controller's present, for values and for `influence`. */
export function keepResult(at: number): void {
  cells[at + POSITION] = evaluated.position
  cells[at + CLIP_TIME] = evaluated.clipTime
  cells[at + INFLUENCE] = evaluated.influence
}

export function recallResult(at: number): void {
  evaluated.position = cells[at + POSITION]
  evaluated.clipTime = cells[at + CLIP_TIME]
  evaluated.influence = cells[at + INFLUENCE]
}
