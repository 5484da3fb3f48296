import { SinewError } from '../../../core/errors'
import { ByteReader } from '../../byte-reader'

const CHUNK_HEADER = 6
const decoder = /* @__PURE__ */ new TextDecoder()

/**
 * Reads Ogre's binary files. Many releases wrote chunk lengths that are too short, so chunks are read by
 * their contents, in one flat run, and a length only serves to skip an unknown chunk or to show a cut.
 */
export class ChunkReader extends ByteReader {
  /** Such as `[MeshSerializer_v1.8]`. */
  readonly version: string
  /** The stated length of the current chunk, with its header. */
  length = 0

  constructor(bytes: Uint8Array, file: string) {
    super(bytes, file)
    this.littleEndian = this.u16() === 0x1000
    this.version = this.line()
  }

  /** Enters the next chunk and returns its id. */
  chunk(): number {
    const id = this.u16()
    this.length = this.u32()
    return id
  }

  /** Enters the next chunk if it has this id. */
  enters(id: number): boolean {
    if (this.remaining === 0) return false
    if (this.chunk() === id) return true
    this.offset -= CHUNK_HEADER
    return false
  }

  expect(id: number, what: string): void {
    this.need(CHUNK_HEADER)
    if (!this.enters(id)) throw this.corrupt(`${what} should come next`)
  }

  skipChunk(id: number): void {
    this.place = `chunk 0x${id.toString(16)}`
    if (this.length < CHUNK_HEADER) throw this.corrupt(`its length is ${this.length}`)
    this.skip(this.length - CHUNK_HEADER)
  }

  /** Throws if the file stops before `end`, which finds a cut that falls between two chunks. */
  reaches(end: number): void {
    if (end > this.bytes.length) this.need(end - this.offset)
  }

  /** Where the chunk just entered says that it ends. */
  get chunkEnd(): number {
    return this.offset - CHUNK_HEADER + this.length
  }

  line(): string {
    const end = this.bytes.indexOf(10, this.offset)
    const text = this.take((end < 0 ? this.bytes.length : end) + 1 - this.offset)
    return decoder.decode(text.subarray(0, text.at(-2) === 13 ? -2 : -1))
  }

  bool(): boolean {
    return this.u8() !== 0
  }

  number(): number {
    const value = this.f32()
    if (!Number.isFinite(value)) throw this.corrupt(`a number is ${value}`)
    return value
  }

  vector(): number[] {
    return [this.number(), this.number(), this.number()]
  }

  quaternion(): number[] {
    return [this.number(), this.number(), this.number(), this.number()]
  }

  unsupportedVersion(known: string): SinewError {
    const found = `"${this.file}" is an Ogre file of version ${this.version.slice(0, 40)}`
    const fix = 'Convert it with OgreMeshUpgrader, or with OgreMeshTool -v1 if it is from Ogre Next'
    return new SinewError('unsupported', `${found}, and Sinew reads ${known}. ${fix}.`)
  }
}
