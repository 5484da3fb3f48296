import { childOf, toNumber, valueOf, type FbxRecord } from '../file/record'

/** How a curve goes on beyond its first key or its last. */
export interface Extrapolation {
  /** `offset` repeats too, with each cycle beginning at the value where the one before ended. */
  mode: 'hold' | 'slope' | 'repeat' | 'mirror' | 'offset'
  /** How many cycles are added before the value holds. */
  cycles: number
}

const MODES: Record<string, Extrapolation['mode'] | undefined> = {
  K: 'slope',
  R: 'repeat',
  M: 'mirror',
  A: 'offset',
}

export const HOLD: Extrapolation = { mode: 'hold', cycles: 0 }

export function readExtrapolation(curve: FbxRecord, side: 'Pre' | 'Post'): Extrapolation {
  const record = childOf(curve, `${side}-Extrapolation`)
  const type = valueOf(record, 'Type')
  const mode = MODES[typeof type === 'number' ? String.fromCharCode(type) : String(type).charAt(0)]
  if (mode === 'slope') return { mode, cycles: 0 }
  const count = Math.floor(toNumber(valueOf(record, 'Repetition')))
  return mode && count !== 0 ? { mode, cycles: count > 0 ? count : Infinity } : HOLD
}
