import { SinewError } from '../core/errors'

/** Reads a binary file in order. Every read is checked against the end, so a bad count never allocates. */
export class ByteReader {
  offset = 0
  littleEndian = true
  /** What is being read, for messages: 'keyframe 12 of "Attack1"'. */
  place = 'the header'
  readonly bytes: Uint8Array
  readonly file: string
  readonly #view: DataView

  constructor(bytes: Uint8Array, file: string) {
    this.bytes = bytes
    this.file = file
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  }

  get remaining(): number {
    return this.bytes.length - this.offset
  }

  /** Throws unless `length` more bytes follow. Call it with a count's size before allocating for the count. */
  need(length: number): void {
    if (length >= 0 && length <= this.remaining) return
    const where = `"${this.file}" ends at byte ${this.bytes.length}, inside ${this.place}`
    const wanted = `which needs ${length} bytes from byte ${this.offset}`
    throw new SinewError('truncated-file', `${where}, ${wanted}. Copy or export it again.`)
  }

  /** The error for something that makes no sense at the current place. */
  corrupt(cause: string): SinewError {
    const where = `"${this.file}" is damaged at byte ${this.offset}, in ${this.place}`
    return new SinewError('corrupt-file', `${where}: ${cause}. Copy or export it again.`)
  }

  /** Moves past `length` bytes, and returns where they began. */
  skip(length: number): number {
    this.need(length)
    this.offset += length
    return this.offset - length
  }

  /** A view of the next `length` bytes. */
  take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.offset)
  }

  u8(): number {
    return this.bytes[this.skip(1)]
  }

  u16(): number {
    return this.#view.getUint16(this.skip(2), this.littleEndian)
  }

  i16(): number {
    return this.#view.getInt16(this.skip(2), this.littleEndian)
  }

  u32(): number {
    return this.#view.getUint32(this.skip(4), this.littleEndian)
  }

  i32(): number {
    return this.#view.getInt32(this.skip(4), this.littleEndian)
  }

  f32(): number {
    return this.#view.getFloat32(this.skip(4), this.littleEndian)
  }

  f64(): number {
    return this.#view.getFloat64(this.skip(8), this.littleEndian)
  }

  floats(count: number): Float32Array {
    this.need(count * 4)
    const list = new Float32Array(count)
    for (let i = 0; i < count; i++) list[i] = this.f32()
    return list
  }
}
