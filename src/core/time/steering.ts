import { cells } from '../memory/cells'
import { FADE, readFade, SPAN, TARGET } from './fade'
import { ANCHOR, LINE, RATE, readLine } from './line'
import { evaluated } from './moment'

// What a transition or a blend space does to one member until further notice. The group writes it when it is
// polled, so that a frame can evaluate the member from its record alone. It starts with a line.
/** A fade, which multiplies the member's weight. */
export const FACTOR = LINE
/** Whether the line takes the place of the member's own, rather than shift it by its anchor. */
export const REPLACES = FACTOR + FADE
/** The id of the transition's step that is in force. */
export const STEP = REPLACES + 1
export const STEERING = STEP + 1

/** Applies a steering to the member's own position and influence in `evaluated`. */
export function applySteering(at: number): void {
  if (cells[at + REPLACES] === 1) readLine(cells, at)
  else evaluated.position += cells[at + ANCHOR]
  readFade(cells, at + FACTOR)
  evaluated.influence *= evaluated.fade
  evaluated.step = cells[at + STEP] | 0
}

/** Makes a steering that leaves the member to itself. */
export function clearSteering(at: number): void {
  cells[at + ANCHOR] =
    cells[at + RATE] =
    cells[at + FACTOR + SPAN] =
    cells[at + REPLACES] =
    cells[at + STEP] =
      0
  cells[at + FACTOR + TARGET] = 1
}
