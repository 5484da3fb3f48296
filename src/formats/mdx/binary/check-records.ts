import type { ByteReader } from '../../byte-reader'
import type { NodeNotes } from '../source'

// war3-model trusts every size and count, so each one that it will meet is checked here first.

const NAME_BYTES = 80
const EXTENT_BYTES = 28
const NODE_TRACKS = { KGTR: 3, KGRT: 4, KGSC: 3 }
const LAYER_TRACKS = { KMTA: 1, KMTF: 1, KMTE: 1, KFC3: 3, KFCA: 1, KFTC: 1 }

export function readTag(reader: ByteReader): string {
  return String.fromCharCode(...reader.take(4))
}

function nextIs(reader: ByteReader, tag: string): boolean {
  return String.fromCharCode(...reader.bytes.subarray(reader.offset, reader.offset + 4)) === tag
}

function expectTag(reader: ByteReader, tag: string): void {
  reader.need(4)
  if (!nextIs(reader, tag)) throw reader.corrupt(`${tag} should come next`)
  reader.skip(4)
}

/** Passes over a tag, a count and that many items, and returns the count. */
function skipList(reader: ByteReader, tag: string, itemBytes: number): number {
  expectTag(reader, tag)
  const count = reader.u32()
  reader.skip(count * itemBytes)
  return count
}

/** Reads a size that includes itself, and returns where its record ends. */
export function readEnd(reader: ByteReader): number {
  const size = reader.u32()
  if (size < 4) throw reader.corrupt(`its size is ${size}`)
  reader.need(size - 4)
  return reader.offset + size - 4
}

export function expectEnd(reader: ByteReader, end: number): void {
  if (reader.offset !== end) throw reader.corrupt(`its stated size has it end at byte ${end}`)
}

function skipKeys(reader: ByteReader, width: number): void {
  const count = reader.u32()
  const interpolation = reader.u32()
  if (interpolation > 3) throw reader.corrupt(`interpolation ${interpolation} is not one of 0 to 3`)
  reader.skip(4 + count * (4 + 4 * width * (interpolation > 1 ? 3 : 1)))
}

function skipTracks(reader: ByteReader, end: number, widths: Record<string, number>): void {
  while (reader.offset < end) {
    const tag = readTag(reader)
    if (!Object.hasOwn(widths, tag)) throw reader.corrupt(`${JSON.stringify(tag)} is not one of its tracks`)
    skipKeys(reader, widths[tag])
  }
  expectEnd(reader, end)
}

/** Passes over the part that every kind of node begins with, and returns its id. */
export function checkNode(reader: ByteReader): number {
  const end = readEnd(reader)
  reader.skip(NAME_BYTES)
  const id = reader.i32()
  reader.skip(8)
  skipTracks(reader, end, NODE_TRACKS)
  return id
}

export function checkAttachmentTail(reader: ByteReader, end: number): void {
  reader.skip(264)
  if (reader.offset < end) {
    expectTag(reader, 'KATV')
    skipKeys(reader, 1)
  }
  expectEnd(reader, end)
}

/** Shapes are box, plane, sphere and cylinder. */
export function skipCollisionTail(reader: ByteReader): void {
  const shape = reader.u32()
  if (shape > 3) throw reader.corrupt(`shape ${shape} is not one of 0 to 3`)
  reader.skip([24, 24, 16, 28][shape])
}

export function readEvents(reader: ByteReader): NodeNotes['events'] {
  if (!nextIs(reader, 'KEVT')) return undefined
  reader.skip(4)
  const count = reader.u32()
  const globalSequence = reader.i32()
  reader.need(count * 4)
  return { globalSequence, frames: Array.from({ length: count }, () => reader.i32()) }
}

export function checkMaterial(reader: ByteReader, version: number): void {
  reader.skip(version >= 900 && version < 1100 ? 12 + NAME_BYTES : 12)
  for (let layers = skipList(reader, 'LAYS', 0); layers > 0; layers--) {
    const end = readEnd(reader)
    reader.skip(version >= 1000 ? 48 : version >= 900 ? 28 : 24)
    if (version >= 1100) {
      reader.skip(4)
      for (let textures = reader.u32(); textures > 0; textures--) {
        reader.skip(8)
        if (!nextIs(reader, 'KMTF')) continue
        reader.skip(4)
        skipKeys(reader, 1)
      }
    }
    skipTracks(reader, end, LAYER_TRACKS)
  }
}

export function checkGeosetAnimation(reader: ByteReader): void {
  const end = readEnd(reader)
  reader.skip(24)
  skipTracks(reader, end, { KGAO: 1, KGAC: 3 })
}

export function checkGeoset(reader: ByteReader, version: number): void {
  reader.skip(4)
  skipList(reader, 'VRTX', 12)
  skipList(reader, 'NRMS', 12)
  for (let types = skipList(reader, 'PTYP', 0); types > 0; types--) {
    const type = reader.u32()
    if (type !== 4) throw reader.corrupt(`its faces are of type ${type}, and only triangles (4) are read`)
  }
  skipList(reader, 'PCNT', 4)
  skipList(reader, 'PVTX', 2)
  skipList(reader, 'GNDX', 1)
  let wanted = 0
  for (let groups = skipList(reader, 'MTGC', 0); groups > 0; groups--) wanted += reader.u32()
  const listed = skipList(reader, 'MATS', 4)
  if (wanted !== listed)
    throw reader.corrupt(`its matrix groups need ${wanted} nodes, and it lists ${listed}`)
  reader.skip(12 + (version >= 900 ? 4 + NAME_BYTES : 0) + EXTENT_BYTES)
  reader.skip(reader.u32() * EXTENT_BYTES)
  if (version >= 900 && nextIs(reader, 'TANG')) skipList(reader, 'TANG', 16)
  if (version >= 900 && nextIs(reader, 'SKIN')) skipList(reader, 'SKIN', 1)
  for (let sets = skipList(reader, 'UVAS', 0); sets > 0; sets--) skipList(reader, 'UVBS', 8)
}
