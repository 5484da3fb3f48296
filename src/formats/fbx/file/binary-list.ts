import { unzlibSync } from 'fflate'
import type { ByteReader } from '../../byte-reader'
import { BEST_RATIO, inflate } from '../../inflate'
import type { NumberList } from './record'

/** Where a list lies in a binary file, and how it is stored. */
interface Stored {
  /** The letter for its elements' type. */
  type: string
  length: number
  /** The bytes of one element. */
  width: number
  isPacked: boolean
  start: number
  end: number
  /** For messages. */
  place: string
}

/** Up to this many numbers go in a plain array, which is much cheaper to make. Each curve has five such lists. */
const SHORT_LIST = 128
/** Packed data of this size unpacks in a moment, however much more it holds than it says. */
const SMALL_PACK = 256 * 1024

function readNumber(reader: ByteReader, type: string): number {
  if (type === 'd') return reader.f64()
  if (type === 'f') return reader.f32()
  if (type === 'i') return reader.i32()
  if (type !== 'l') return reader.u8()
  return reader.littleEndian ? reader.u32() + reader.i32() * 2 ** 32 : reader.i32() * 2 ** 32 + reader.u32()
}

function toList(type: string, bytes: Uint8Array, length: number): NumberList {
  if (type === 'd') return new Float64Array(bytes.buffer, 0, length)
  if (type === 'f') return new Float32Array(bytes.buffer, 0, length)
  if (type === 'i') return new Int32Array(bytes.buffer, 0, length)
  if (type !== 'l') return bytes
  const words = new Int32Array(bytes.buffer, 0, 2 * length)
  const list = new Float64Array(bytes.buffer, 0, length)
  for (let i = 0; i < length; i++) list[i] = (words[2 * i] >>> 0) + words[2 * i + 1] * 2 ** 32
  return list
}

/** In one go, which is the faster way. The careful one takes over for large data, and says what is wrong. */
function inflateList(packed: Uint8Array, size: number, reader: ByteReader): Uint8Array {
  if (packed.length > SMALL_PACK || size > packed.length * BEST_RATIO) return inflate(packed, size, reader)
  try {
    const bytes = unzlibSync(packed, { out: new Uint8Array(size + 1) })
    if (bytes.length === size) return bytes
  } catch {
    // It is tried again below.
  }
  return inflate(packed, size, reader)
}

/** A list of numbers that stays in the file's bytes until it is wanted. */
export class BinaryList {
  readonly length: number
  readonly #reader: ByteReader
  readonly #stored: Stored
  #list: NumberList | undefined

  constructor(reader: ByteReader, stored: Stored) {
    this.length = stored.length
    this.#reader = reader
    this.#stored = stored
  }

  unpack(): NumberList {
    return (this.#list ??= this.#read())
  }

  #read(): NumberList {
    const { type, length, width, isPacked, start, end, place } = this.#stored
    const reader = this.#reader
    reader.offset = start
    reader.place = place
    if (!isPacked && length <= SHORT_LIST) {
      const list = new Array<number>(length)
      for (let i = 0; i < length; i++) list[i] = readNumber(reader, type)
      return list
    }
    const stored = reader.bytes.subarray(start, end)
    const bytes = isPacked ? inflateList(stored, length * width, reader) : stored.slice()
    if (!reader.littleEndian) {
      for (let at = 0; at < bytes.length; at += width) bytes.subarray(at, at + width).reverse()
    }
    return toList(type, bytes, length)
  }
}
