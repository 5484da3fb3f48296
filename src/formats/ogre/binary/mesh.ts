import type { Geometry, OgreMesh, Submesh } from '../ogre-data'
import type { ChunkReader } from './chunk-reader'
import { readGeometry } from './geometry'
import { skipEdgeLists, skipLevelsOfDetail } from './unused-chunks'
import { readPoses, readVertexAnimations } from './vertex-animation'

const MESH = 0x3000
const SUBMESH = 0x4000
const OPERATION = 0x4010
const SUBMESH_ASSIGNMENT = 0x4100
const TEXTURE_ALIAS = 0x4200
const GEOMETRY = 0x5000
const SKELETON_LINK = 0x6000
const SHARED_ASSIGNMENT = 0x7000
const LEVELS_OF_DETAIL = 0x8000
const BOUNDS = 0x9000
const NAME_TABLE = 0xa000
const SUBMESH_NAME = 0xa100
const EDGE_LISTS = 0xb000
const POSES = 0xc000
const ANIMATIONS = 0xd000

const OPERATIONS = [
  'point_list',
  'line_list',
  'line_strip',
  'triangle_list',
  'triangle_strip',
  'triangle_fan',
]

/** A number that grows with each version: 1.8 comes after 1.41, and 1.100 after both. */
function readVersion(reader: ChunkReader): number {
  const minor = /^\[MeshSerializer_v1\.(30|40|41|8|100)\]$/.exec(reader.version)?.[1]
  if (!minor) throw reader.unsupportedVersion('meshes from 1.30 to 1.100')
  return minor === '8' ? 80 : Number(minor)
}

function readAssignment(reader: ChunkReader, geometry: Geometry | undefined): void {
  const assignment = { vertex: reader.u32(), handle: reader.u16(), weight: reader.number() }
  geometry?.assignments.push(assignment)
}

function readIndices(reader: ChunkReader): Uint32Array {
  const count = reader.u32()
  const wide = reader.bool()
  reader.need(count * (wide ? 4 : 2))
  const indices = new Uint32Array(count)
  for (let i = 0; i < count; i++) indices[i] = wide ? reader.u32() : reader.u16()
  return indices
}

function readSubmesh(reader: ChunkReader): Submesh {
  const submesh: Submesh = {
    material: reader.line(),
    usesShared: reader.bool(),
    indices: readIndices(reader),
    operation: 'triangle_list',
    aliases: new Map(),
  }
  if (!submesh.usesShared) {
    reader.expect(GEOMETRY, 'its vertices')
    submesh.geometry = readGeometry(reader)
  }
  for (;;) {
    if (reader.enters(SUBMESH_ASSIGNMENT)) readAssignment(reader, submesh.geometry)
    else if (reader.enters(TEXTURE_ALIAS)) submesh.aliases.set(reader.line(), reader.line())
    else if (reader.enters(OPERATION)) {
      const operation = reader.u16()
      submesh.operation = OPERATIONS[operation - 1] ?? `operation ${operation}`
    } else return submesh
  }
}

function readNames(reader: ChunkReader, mesh: OgreMesh): void {
  reader.place = 'the names of the submeshes'
  while (reader.enters(SUBMESH_NAME)) {
    const submesh = mesh.submeshes.at(reader.u16())
    const name = reader.line()
    if (submesh) submesh.name = name
  }
}

export function readBinaryMesh(reader: ChunkReader): OgreMesh {
  const version = readVersion(reader)
  const mesh: OgreMesh = { kind: 'mesh', file: reader.file, submeshes: [], poses: [], animations: [] }
  reader.expect(MESH, 'a mesh')
  const end = reader.chunkEnd
  reader.bool()
  while (reader.remaining > 0) {
    const id = reader.chunk()
    if (id === SHARED_ASSIGNMENT) {
      reader.place = 'the bone assignments'
      readAssignment(reader, mesh.shared)
    } else if (id === GEOMETRY) {
      reader.place = 'the shared geometry'
      mesh.shared = readGeometry(reader)
    } else if (id === SUBMESH) {
      reader.place = `submesh ${mesh.submeshes.length}`
      mesh.submeshes.push(readSubmesh(reader))
    } else if (id === SKELETON_LINK) {
      reader.place = 'the name of the skeleton'
      mesh.skeleton = reader.line()
    } else if (id === BOUNDS) {
      reader.place = 'the bounds'
      reader.skip(28)
    } else if (id === LEVELS_OF_DETAIL) skipLevelsOfDetail(reader, version, mesh.submeshes.length)
    else if (id === NAME_TABLE) readNames(reader, mesh)
    else if (id === EDGE_LISTS) skipEdgeLists(reader, version)
    else if (id === POSES) readPoses(reader, mesh, version)
    else if (id === ANIMATIONS) readVertexAnimations(reader, mesh, version)
    else reader.skipChunk(id)
  }
  reader.reaches(end)
  return mesh
}
