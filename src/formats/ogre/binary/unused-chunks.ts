import type { ChunkReader } from './chunk-reader'

// A model has no use for these chunks, but poses and animations come after them, and their stated lengths
// cannot be trusted. So they are walked. `version` is 30, 40, 41, 80 or 100.

const LOD_USAGE = 0x8100
const LOD_MANUAL = 0x8110
const LOD_GENERATED = 0x8120
const EDGE_LIST = 0xb100
const EDGE_GROUP = 0xb110
const OWN_BUFFER = 0xffffffff

function skipOldLevels(reader: ChunkReader): void {
  reader.bool()
  while (reader.enters(LOD_USAGE)) {
    reader.f32()
    if (reader.enters(LOD_MANUAL)) reader.line()
    while (reader.enters(LOD_GENERATED)) {
      const count = reader.u32()
      reader.skip(count * (reader.bool() ? 4 : 2))
    }
  }
}

export function skipLevelsOfDetail(reader: ChunkReader, version: number, submeshes: number): void {
  reader.place = 'the levels of detail'
  if (version > 40) reader.line()
  const levels = reader.u16()
  if (version < 100) return skipOldLevels(reader)
  for (let level = 1; level < levels; level++) {
    const manual = reader.chunk() === LOD_MANUAL
    reader.f32()
    if (manual) reader.line()
    for (let submesh = 0; submesh < submeshes && !manual; submesh++) {
      reader.skip(8)
      if (reader.u32() !== OWN_BUFFER) continue
      const size = reader.bool() ? 4 : 2
      reader.skip(reader.u32() * size)
    }
  }
}

export function skipEdgeLists(reader: ChunkReader, version: number): void {
  reader.place = 'the edge lists'
  while (reader.enters(EDGE_LIST)) {
    reader.u16()
    const manual = reader.bool()
    if (manual) continue
    if (version > 30) reader.bool()
    const triangles = reader.u32()
    reader.u32()
    reader.skip(triangles * 48)
    while (reader.enters(EDGE_GROUP)) {
      reader.skip(version > 30 ? 12 : 4)
      reader.skip(reader.u32() * 25)
    }
  }
}
