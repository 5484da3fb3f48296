import { checkLimit, MAX_FILE_BYTES } from '../../../core/limits'
import { ByteReader } from '../../../formats/byte-reader'
import { inflate } from '../../../formats/inflate'
import { LISTS, type Survey, type Values } from './survey'

const MAGIC_BYTES = 23
/** The loader takes this much at the end of a file to be its footer. */
const FOOTER_BYTES = 176
const ELEMENT_BYTES: Record<string, number> = { b: 1, c: 1, i: 4, f: 4, l: 8, d: 8 }

/** Walks the records of a binary FBX file, checking every length against the file. */
export function surveyBinary(bytes: Uint8Array, file: string, survey: Survey): void {
  const reader = new ByteReader(bytes, file)
  const decoder = new TextDecoder()
  const text = (length: number): string => decoder.decode(reader.take(length)).split('\0', 1)[0]
  reader.skip(MAGIC_BYTES)
  const version = reader.u32()
  survey.visit('FBXVersion', [version], 2)
  const size = (): number => reader.u32() + (version >= 7500 ? reader.u32() * 2 ** 32 : 0)
  let unpacked = 0

  function readList(type: string, wanted: boolean): Float32Array | undefined {
    const length = reader.u32() * ELEMENT_BYTES[type]
    const isPacked = reader.u32() !== 0
    const packedLength = reader.u32()
    const stored = reader.take(isPacked ? packedLength : length)
    checkLimit(`The unpacked size in bytes of "${file}"`, (unpacked += length), MAX_FILE_BYTES)
    // The loader inflates without limit, so a list is tried here first, unless it is too small to matter.
    if (!wanted && (!isPacked || packedLength < 1024)) return undefined
    const { buffer } = isPacked ? inflate(stored, length, reader) : stored.slice()
    if (!wanted) return undefined
    if (type !== 'f' && type !== 'd') throw reader.corrupt('its keys are not fractions')
    return type === 'f' ? new Float32Array(buffer) : new Float32Array(new Float64Array(buffer))
  }

  function readValue(record: string): Values[number] {
    const type = String.fromCharCode(reader.u8())
    if (type in ELEMENT_BYTES) return readList(type, LISTS.includes(record))
    if (type === 'S') return text(reader.u32())
    if (type === 'R') return void reader.skip(reader.u32())
    if (type === 'L') return reader.u32() + reader.i32() * 2 ** 32
    if (type === 'I') return reader.i32()
    if (type === 'D') return reader.f64()
    if (type === 'F') return reader.f32()
    if (type === 'Y') return reader.i16()
    if (type === 'C') return reader.u8()
    throw reader.corrupt(`a value has the unknown type ${JSON.stringify(type)}`)
  }

  /** False for the empty record that ends a list. */
  function readRecord(depth: number): boolean {
    const [end, count] = [size(), size(), size()]
    const name = text(reader.u8())
    if (end === 0) return false
    reader.place = `the record "${name}"`
    if (end < reader.offset) throw reader.corrupt(`it ends at byte ${end}, before it begins`)
    reader.need(end - reader.offset)
    reader.need(count)
    survey.visit(
      name,
      Array.from({ length: count }, () => readValue(name)),
      depth,
    )
    while (reader.offset < end) readRecord(depth + 1)
    return true
  }

  while (reader.remaining > FOOTER_BYTES - 16 && readRecord(0));
  survey.finish()
}
