import { Unzlib } from 'fflate'
import type { ByteReader } from './byte-reader'
import { causeOf } from './file-errors'

/** Deflate cannot pack anything better than this. */
export const BEST_RATIO = 1032
/** A step of this size inflates to 16 MB at most. */
const STEP_BYTES = 16_384

/** Inflates zlib data a little at a time, so that data which outgrows its stated size is refused at once. */
export function inflate(packed: Uint8Array, size: number, reader: ByteReader): Uint8Array {
  const misfit = (found: string): Error => reader.corrupt(`it does not inflate to its size, being ${found}`)
  if (size > packed.length * BEST_RATIO) throw misfit(`too short to hold the ${size} bytes stated`)
  const bytes = new Uint8Array(size)
  let filled = 0
  const stream = new Unzlib((chunk) => {
    if (filled + chunk.length <= size) bytes.set(chunk, filled)
    filled += chunk.length
  })
  try {
    for (let at = 0; at < packed.length && filled <= size; at += STEP_BYTES) {
      stream.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length)
    }
  } catch (error) {
    throw reader.corrupt(`it does not inflate (${causeOf(error)})`)
  }
  if (filled !== size) throw misfit(`${filled > size ? 'longer' : 'shorter'} than the ${size} bytes stated`)
  return bytes
}
