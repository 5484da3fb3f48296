import { inflateSync } from 'fflate'
import { checkLimit, MAX_FILE_BYTES } from '../../../core/limits'
import { ByteReader } from '../../byte-reader'
import { causeOf } from '../../file-errors'
import { BEST_RATIO } from '../../inflate'

export const HEADER_BYTES = 16
/** "CK", which begins each block. */
const SIGNATURE = 0x4b43
const WINDOW_BYTES = 32_768

/** Calls `visit` for each block, with the reader just behind it, and returns the unpacked size of the file. */
function eachBlock(
  reader: ByteReader,
  visit?: (packed: Uint8Array, at: number, size: number) => void,
): number {
  const limit = (size: number): void =>
    checkLimit(`The unpacked size of "${reader.file}"`, size, MAX_FILE_BYTES)
  const blockFollows = (): boolean =>
    (reader.bytes[reader.offset + 4] | (reader.bytes[reader.offset + 5] << 8)) === SIGNATURE
  reader.offset = HEADER_BYTES
  const stated = reader.u32()
  limit(stated)
  let total = HEADER_BYTES
  for (let block = 1; total < stated || blockFollows(); block++) {
    reader.place = `compressed block ${block}`
    const size = reader.u16()
    const packedSize = reader.u16() - 2
    if (reader.u16() !== SIGNATURE) throw reader.corrupt('it does not begin with "CK"')
    if (size > packedSize * BEST_RATIO) throw reader.corrupt(`${packedSize} bytes cannot unpack to ${size}`)
    const packed = reader.take(packedSize)
    limit(total + size)
    visit?.(packed, total, size)
    total += size
  }
  return total
}

/** Unpacks a `tzip` or `bzip` file. The header's bytes are left blank, so offsets are those of the plain file. */
export function inflateBlocks(bytes: Uint8Array, name: string): Uint8Array {
  const reader = new ByteReader(bytes, name)
  // The spare byte shows up a block that unpacks to more than it states.
  const file = new Uint8Array(eachBlock(reader) + 1)
  eachBlock(reader, (packed, at, size) => {
    // A writer that only flushes between blocks never marks one as final, so an empty final one is added.
    const closed = new Uint8Array(packed.length + 2)
    closed.set(packed)
    closed[packed.length] = 3
    const dictionary = file.subarray(Math.max(HEADER_BYTES, at - WINDOW_BYTES), at)
    let unpacked: Uint8Array
    try {
      unpacked = inflateSync(closed, { dictionary, out: file.subarray(at, at + size + 1) })
    } catch (error) {
      throw reader.corrupt(`it does not unpack (${causeOf(error)})`)
    }
    if (unpacked.length !== size)
      throw reader.corrupt(`it does not unpack to the ${size} bytes that it states`)
  })
  return file.subarray(0, -1)
}
