import { unzlibSync, zlibSync } from 'fflate'

export const SIGNATURE = [0xab, 0x4a, 0x53, 0x52, 0x31, 0x38, 0x34, 0xbb, 0x0d, 0x0a, 0x1a, 0x0a]

export type Bytes = number | Uint8Array | Bytes[]

/** Bytes end to end. A plain number is one byte. */
export function join(...parts: Bytes[]): Uint8Array {
  const lists = parts.map((part) =>
    typeof part === 'number' ? Uint8Array.of(part) : Array.isArray(part) ? joinAll(part) : part,
  )
  return concatenate(lists)
}

function joinAll(parts: Bytes[]) {
  return concatenate(parts.map((part) => join(part)))
}

function concatenate(lists: Uint8Array[]) {
  const bytes = new Uint8Array(lists.reduce((sum, list) => sum + list.length, 0))
  lists.reduce((at, list) => (bytes.set(list, at), at + list.length), 0)
  return bytes
}

type Numbers = number | number[]
export const u16 = (values: Numbers) => new Uint8Array(Uint16Array.from([values].flat()).buffer)
export const u32 = (values: Numbers) => new Uint8Array(Uint32Array.from([values].flat()).buffer)
export const f32 = (values: Numbers) => new Uint8Array(Float32Array.from([values].flat()).buffer)

/** zlib ends its output with the Adler-32 of its input, big-endian. */
const checksum = (bytes: Uint8Array) => zlibSync(bytes, { level: 0 }).slice(-4).reverse()

export function section(stored: Uint8Array, scheme = 0, size = stored.length) {
  const framed = join(scheme, u32([stored.length + 13, size]), stored)
  return join(framed, checksum(framed))
}

export const packedSection = (payload: Uint8Array) => section(zlibSync(payload), 1, payload.length)

/** A whole file: the signature, a header with the right size, and these sections. */
export function fileOf(...sections: Uint8Array[]) {
  const header = (size: number) => section(join(0, u32(12), 1, 0, 0, u32([size, size]), 0))
  const size = join(SIGNATURE, header(0), sections).length
  return join(SIGNATURE, header(size), sections)
}

/** Each section that lies wholly within the file. */
function* sectionsOf(file: Uint8Array) {
  const view = new DataView(file.buffer, file.byteOffset, file.length)
  for (let at = SIGNATURE.length; at + 13 <= file.length;) {
    const length = view.getUint32(at + 1, true)
    if (length < 13 || at + length > file.length) return
    yield file.subarray(at, at + length)
    at += length
  }
}

/** Makes the checksums agree with the bytes again, so that damage gets past them. */
export function mendChecksums(damaged: Uint8Array) {
  const file = new Uint8Array(damaged)
  for (const bytes of sectionsOf(file)) bytes.set(checksum(bytes.subarray(0, -4)), bytes.length - 4)
  return file
}

/** The objects of a file, header aside, with no compression and no framing. */
export function objectsOf(file: Uint8Array) {
  const sections = [...sectionsOf(file)].slice(1)
  return join(sections.map((bytes) => (bytes[0] ? unzlibSync(bytes.subarray(9, -4)) : bytes.subarray(9, -4))))
}
