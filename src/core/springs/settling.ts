import { STEP_RATE } from '../modifiers/fixed-steps'
import type { SpringTable } from './spring-table'

/** Settling starts at a multiple of this, so that what is left of the start can't flicker from frame to frame. */
const STRIDE = STEP_RATE / 2
/** How far back it may go besides, where the past matters more or the cost less. */
const LONG_STRIDE = 10 * STEP_RATE

/**
 * Why springs settle.
 * - `once`: a character has begun, or its time has jumped.
 * - `often`: it is being scrubbed or played backwards, so the next frame is likely to settle too.
 * - `crowd`: as either, for many instances.
 */
export type Occasion = 'once' | 'often' | 'crowd'

/** The step from which springs settle towards another. Nothing comes before time 0, for the times after it. */
export function settleFrom(last: number, table: SpringTable, occasion: Occasion): number {
  if (occasion === 'once' && last >= 0 && last <= LONG_STRIDE) return 0
  const stride = table.isHeld && occasion !== 'crowd' ? LONG_STRIDE : STRIDE
  const first = Math.floor((last - table.settling) / stride) * stride
  return last >= 0 && first < 0 ? 0 : first
}
