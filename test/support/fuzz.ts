import { SinewError } from '../../src/core/errors'
import { setLogger } from '../../src/core/logger'
import type { ParseOptions } from '../../src/three/loading/load-options'
import { parseModel } from '../../src/three/loading/parse-model'

/** A seeded generator of whole numbers below a bound. */
function randomInts(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1)
  return (bound: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0
    return Math.floor((((state ^ (state >>> 15)) >>> 0) / 2 ** 32) * bound)
  }
}

type Random = ReturnType<typeof randomInts>

/** Counts at their edges, then a float's NaN, infinity and largest value. */
const WORDS = [
  0, 1, 0xff, 0xffff, 0x10000, 0x7fffffff, 0x80000000, 0xffffffff, 0x7fc00000, 0x7f800000, 0x7f7fffff,
]
const NUMBERS = [
  '0',
  '1',
  '2',
  '7',
  '-1',
  '0.5',
  '255',
  '65536',
  '2147483647',
  '4294967296',
  '1e38',
  '1e999',
  'NaN',
  '',
]

const isDigit = (byte: number) => byte >= 48 && byte <= 57

function splice(bytes: Uint8Array, start: number, end: number, insert: ArrayLike<number>) {
  const result = new Uint8Array(bytes.length - (end - start) + insert.length)
  result.set(bytes.subarray(0, start))
  result.set(insert, start)
  result.set(bytes.subarray(end), start + insert.length)
  return result
}

/** Each changes a copy of the file at the place `at`. */
const MUTATIONS: Record<string, (bytes: Uint8Array, at: number, random: Random) => Uint8Array> = {
  cut: (bytes, at) => bytes.subarray(0, at),
  bit: (bytes, at, random) => bytes.fill(bytes[at] ^ (1 << random(8)), at, at + 1),
  byte: (bytes, at, random) => bytes.fill(random(256), at, at + 1),
  word: (bytes, at, random) => {
    const word = WORDS[random(WORDS.length)]
    for (let i = 0; i < 4; i++) bytes[at + i] = word >>> (8 * i)
    return bytes
  },
  remove: (bytes, at, random) => splice(bytes, at, Math.min(bytes.length, at + 1 + random(64)), []),
  repeat: (bytes, at, random) => splice(bytes, at, at, bytes.subarray(at, at + 1 + random(64))),
  number: (bytes, at, random) => {
    let start = at
    while (start < bytes.length && !isDigit(bytes[start])) start++
    let end = start
    while (isDigit(bytes[end]) || bytes[end] === 46) end++
    return splice(bytes, start, end, new TextEncoder().encode(NUMBERS[random(NUMBERS.length)]))
  },
}

/** Case `seed` of a file's damaged copies, and what was done to it. */
export function mutate(original: Uint8Array, seed: number) {
  const random = randomInts(seed)
  const kinds = Object.keys(MUTATIONS)
  const steps: string[] = []
  let bytes: Uint8Array = new Uint8Array(original)
  for (let left = random(4) ? 1 : 3; left > 0; left--) {
    const kind = kinds[random(kinds.length)]
    // Structure is densest at the start of a file, so a third of the damage goes there.
    const at = random(random(3) ? bytes.length : Math.min(bytes.length, 1024))
    bytes = MUTATIONS[kind](bytes, at, random)
    steps.push(`${kind} at ${at}`)
  }
  return { bytes, steps: steps.join(', ') }
}

interface FuzzOptions extends ParseOptions {
  /** Default 100. SINEW_FUZZ_CASES overrides it. */
  cases?: number
  seed?: number
  /** Runs on each damaged copy first, to mend checksums or pack it so that the damage reaches the reader. */
  prepare?: (bytes: Uint8Array) => Uint8Array
}

/** A timeout for a test that calls `fuzz`: none when SINEW_FUZZ_CASES asks for a long run. */
export const FUZZ_TIMEOUT = process.env.SINEW_FUZZ_CASES ? 0 : 120_000

/**
 * Parses seeded mutations and truncations of a file, and throws unless each gives a model or a SinewError.
 * Returns how many gave each outcome, by error code; `wrapped` lists the errors that began as something else.
 */
export async function fuzz(
  original: Uint8Array,
  { cases = 100, seed = 0, prepare, ...options }: FuzzOptions = {},
) {
  const total = Number(process.env.SINEW_FUZZ_CASES) || cases
  const result = { models: 0, errors: 0, codes: {} as Record<string, number>, wrapped: [] as string[] }
  setLogger(() => {})
  try {
    for (let i = seed; i < seed + total; i++) {
      const { bytes, steps } = mutate(original, i)
      try {
        await parseModel(prepare?.(bytes) ?? bytes, options)
        result.models++
      } catch (error) {
        if (!(error instanceof SinewError)) throw new Error(`Case ${i} (${steps}) threw`, { cause: error })
        result.errors++
        result.codes[error.code] = (result.codes[error.code] ?? 0) + 1
        if (error.cause && !(error.cause instanceof SinewError)) result.wrapped.push(`${i}: ${error.message}`)
      }
    }
  } finally {
    setLogger()
  }
  return result
}
