import { checkLimit, MAX_NESTING } from '../../../core/limits'
import { Budget } from '../../budget'
import { ByteReader } from '../../byte-reader'
import { BinaryList } from './binary-list'
import { checkVersion, exactInteger, type FbxRecord, type Value } from './record'

const MAGIC_BYTES = 22
/** From this version on, a record's sizes have 64 bits. */
const WIDE_VERSION = 7500
const ELEMENT_BYTES: Record<string, number | undefined> = { b: 1, c: 1, i: 4, f: 4, l: 8, d: 8 }
/** A file says the same few names over and over, and looking one up is much cheaper than decoding it. */
const KNOWN_TEXTS = 4096

const decoder = new TextDecoder()

class BinaryRecords {
  readonly version: number
  readonly #reader: ByteReader
  readonly #unpacked: Budget
  readonly #known = new Array<string>(KNOWN_TEXTS).fill('')

  constructor(bytes: Uint8Array, file: string) {
    const reader = (this.#reader = new ByteReader(bytes, file))
    this.#unpacked = new Budget(`The unpacked size in bytes of "${file}"`)
    reader.skip(MAGIC_BYTES)
    reader.littleEndian = reader.u8() === 0
    this.version = reader.u32()
    checkVersion(this.version, file)
  }

  /** The records up to the empty one that ends a list of them, or up to the byte `end`. */
  readAll(end: number, depth: number): FbxRecord[] {
    const reader = this.#reader
    const records: FbxRecord[] = []
    while (reader.offset < end) {
      const at = reader.offset
      const recordEnd = this.#size()
      const count = this.#size()
      this.#size()
      const name = this.#text(reader.u8())
      if (recordEnd === 0) break
      reader.place = `the record "${name.slice(0, 40)}"`
      if (depth >= MAX_NESTING) checkLimit(`The nesting of "${reader.file}"`, depth + 1, MAX_NESTING)
      if (recordEnd < reader.offset) throw reader.corrupt(`it ends at byte ${recordEnd}, before it begins`)
      reader.need(recordEnd - reader.offset)
      reader.need(count)
      if (recordEnd > end) throw reader.corrupt(`it ends at byte ${recordEnd}, past the record that holds it`)

      const values = new Array<Value>(count)
      for (let i = 0; i < count; i++) values[i] = this.#value()
      if (reader.offset > recordEnd) throw reader.corrupt(`its values run past its end at byte ${recordEnd}`)
      records.push({ name, values, children: this.readAll(recordEnd, depth + 1), at })
      reader.offset = recordEnd
    }
    return records
  }

  #size(): number {
    return this.version >= WIDE_VERSION ? Math.abs(Number(this.#long())) : this.#reader.u32()
  }

  #long(): number | bigint {
    const reader = this.#reader
    const first = reader.i32()
    const second = reader.i32()
    const low = (reader.littleEndian ? first : second) >>> 0
    const high = reader.littleEndian ? second : first
    const value = high * 2 ** 32 + low
    return Number.isSafeInteger(value) ? value : exactInteger((BigInt(high) << 32n) + BigInt(low))
  }

  /** An object's name is followed by a zero byte and its class, which is dropped. */
  #text(length: number): string {
    const { bytes } = this.#reader
    const start = this.#reader.skip(length)
    let end = start
    let hash = 0
    for (; end < start + length && bytes[end] !== 0; end++)
      hash = (hash * 31 + bytes[end]) & (KNOWN_TEXTS - 1)
    const known = this.#known[hash]
    let same = 0
    while (same < known.length && bytes[start + same] < 128 && known.charCodeAt(same) === bytes[start + same])
      same++
    if (same === known.length && same === end - start) return known
    return (this.#known[hash] = decoder.decode(bytes.subarray(start, end)))
  }

  #list(type: string, width: number): BinaryList {
    const reader = this.#reader
    const length = reader.u32()
    const isPacked = reader.u32() !== 0
    const packedBytes = reader.u32()
    const start = reader.skip(isPacked ? packedBytes : length * width)
    this.#unpacked.spend(length * width, reader.place)
    return new BinaryList(reader, {
      type,
      length,
      width,
      start,
      isPacked,
      end: reader.offset,
      place: reader.place,
    })
  }

  #value(): Value {
    const reader = this.#reader
    const type = String.fromCharCode(reader.u8())
    if (type === 'S') return this.#text(reader.u32())
    if (type === 'D') return reader.f64()
    if (type === 'L') return this.#long()
    if (type === 'I') return reader.i32()
    if (type === 'F') return reader.f32()
    if (type === 'Y') return reader.i16()
    if (type === 'C' || type === 'B' || type === 'Z') return reader.u8()
    if (type === 'R') return reader.take(reader.u32())
    const width = ELEMENT_BYTES[type]
    if (width) return this.#list(type, width)
    throw reader.corrupt(`a value has the unknown type ${JSON.stringify(type)}`)
  }
}

/** The top records of a binary file. Every length is checked against the bytes that follow it. */
export function readBinary(bytes: Uint8Array, file: string): { version: number; records: FbxRecord[] } {
  const reader = new BinaryRecords(bytes, file)
  return { version: reader.version, records: reader.readAll(bytes.length, 0) }
}
