import { SinewError } from '../../../core/errors'
import type { FbxDocument } from '../file/document'
import type { FbxObject } from '../file/fbx-object'
import { listOf, type NumberList } from '../file/record'

/** A key's flags. It says how the curve goes on from there to the next key. */
export const FLAG = {
  constant: 0x2,
  cubic: 0x8,
  /** On a constant key: the next key's value holds instead. */
  next: 0x100,
  tcb: 0x200,
  user: 0x400,
  clamp: 0x1000,
  timeIndependent: 0x2000,
  clampProgressive: 0x4000,
  weightedOut: 0x1000000,
  weightedIn: 0x2000000,
}

/** The keys of one number over time, as the file has them. */
export interface Keys {
  /** In seconds from the take's start. */
  times: number[]
  values: NumberList
  flags: number[]
  /** For each key, where its four numbers begin in `data`. What they mean depends on its flags. */
  rows: number[]
  data: ArrayLike<number>
}

/** From this version on, a text file writes the bits of a key's data as whole numbers. */
const BITS_VERSION = 7200
/** A multiple of the usual frame rates. */
const COMMON_RATE = 1200
const FLOAT_ROUNDING = 2 ** -22
/** In seconds. */
const MOST_ROUNDING = 1e-4

function readData(curve: FbxObject, { isBinary, version }: FbxDocument): ArrayLike<number> {
  const list = listOf(curve.record, 'KeyAttrDataFloat') ?? []
  const areBits = !isBinary && version >= BITS_VERSION && list.every(Number.isInteger)
  return areBits ? new Float32Array(new Int32Array(list).buffer) : list
}

/** Flags and data are stored once for each run of keys that share them. Keys that no run covers are linear. */
function readRuns(curve: FbxObject, count: number): Pick<Keys, 'flags' | 'rows'> {
  const runFlags = listOf(curve.record, 'KeyAttrFlags') ?? []
  const lengths = listOf(curve.record, 'KeyAttrRefCount') ?? []
  const flags = new Array<number>(count)
  const rows = new Array<number>(count)
  for (let run = 0, key = 0; key < count; run++) {
    const end = run < runFlags.length ? Math.min(count, key + (lengths[run] ?? count)) : count
    for (; key < end; key++) {
      flags[key] = runFlags[run] | 0
      rows[key] = run * 4
    }
  }
  return { flags, rows }
}

/**
 * Seconds from the tick `start`. Mixamo's ticks went through 32-bit floats, so its bones disagree about the
 * time of a frame, and each would add frames to a packed clip. What is that close to a frame is put on it.
 */
export function toSeconds(tick: number, start: number, { ticksPerSecond }: FbxDocument): number {
  const seconds = (tick - start) / ticksPerSecond
  const onFrame = Math.round(seconds * COMMON_RATE) / COMMON_RATE
  const rounding = (FLOAT_ROUNDING * (Math.abs(tick) + Math.abs(start))) / ticksPerSecond
  return Math.abs(onFrame - seconds) <= Math.min(rounding, MOST_ROUNDING) ? onFrame : seconds
}

export function readKeys(curve: FbxObject, start: number, document: FbxDocument): Keys {
  const ticks = listOf(curve.record, 'KeyTime') ?? new Float64Array(0)
  const values = listOf(curve.record, 'KeyValueFloat') ?? new Float32Array(0)
  if (ticks.length !== values.length) {
    throw curve.damaged(`has ${ticks.length} key times and ${values.length} values`)
  }
  const times = new Array<number>(ticks.length)
  for (let key = 0; key < ticks.length; key++) {
    if (!Number.isFinite(ticks[key] + values[key])) {
      throw curve.damaged(`has ${values[key]} at tick ${ticks[key]} for key ${key}`)
    }
    if (key > 0 && ticks[key] < ticks[key - 1]) {
      const cause = `key ${key} of the ${curve.place} comes before key ${key - 1}`
      throw new SinewError('invalid-keys', `In "${document.file}", ${cause}. Export it again.`)
    }
    times[key] = toSeconds(ticks[key], start, document)
  }
  const { flags, rows } = readRuns(curve, times.length)
  return { times, values, flags, rows, data: readData(curve, document) }
}
