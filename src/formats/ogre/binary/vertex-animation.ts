import { targetGeometry, type Animation, type OgreMesh, type OgrePose, type VertexTrack } from '../ogre-data'
import type { ChunkReader } from './chunk-reader'

const POSE = 0xc100
const POSE_VERTEX = 0xc111
const ANIMATION = 0xd100
const BASE_KEYFRAME = 0xd105
const TRACK = 0xd110
const MORPH_KEY = 0xd111
const POSE_KEY = 0xd112
const POSE_REFERENCE = 0xd113

/** From this version on, poses and morph keys say whether they have normals. */
const NORMALS_VERSION = 80

export function readPoses(reader: ChunkReader, mesh: OgreMesh, version: number): void {
  while (reader.enters(POSE)) {
    reader.place = `pose ${mesh.poses.length}`
    const pose: OgrePose = { name: reader.line(), target: reader.u16(), vertices: [] }
    const hasNormals = version >= NORMALS_VERSION && reader.bool()
    while (reader.enters(POSE_VERTEX)) {
      const index = reader.u32()
      pose.vertices.push({ index, offset: reader.vector(), normal: hasNormals ? reader.vector() : undefined })
    }
    mesh.poses.push(pose)
  }
}

function readSnapshot(reader: ChunkReader, count: number, version: number): VertexTrack['snapshots'][0] {
  const time = reader.number()
  const hasNormals = version >= NORMALS_VERSION && reader.bool()
  reader.need(count * (hasNormals ? 24 : 12))
  const positions = new Float32Array(count * 3)
  const normals = hasNormals ? new Float32Array(count * 3) : undefined
  for (let at = 0; at < positions.length; at += 3) {
    for (let c = at; c < at + 3; c++) positions[c] = reader.number()
    if (normals) for (let c = at; c < at + 3; c++) normals[c] = reader.f32()
  }
  return { time, positions, normals }
}

function readTrack(reader: ChunkReader, mesh: OgreMesh, version: number): VertexTrack {
  // The track's type, which its keys show anyway.
  reader.u16()
  const track: VertexTrack = { target: reader.u16(), snapshots: [], mixes: [] }
  while (reader.enters(MORPH_KEY)) {
    const { count } = targetGeometry(mesh, track.target, reader.place)
    track.snapshots.push(readSnapshot(reader, count, version))
  }
  while (reader.enters(POSE_KEY)) {
    const influences = new Map<number, number>()
    track.mixes.push({ time: reader.number(), influences })
    while (reader.enters(POSE_REFERENCE)) influences.set(reader.u16(), reader.number())
  }
  return track
}

export function readVertexAnimations(reader: ChunkReader, mesh: OgreMesh, version: number): void {
  reader.place = 'the animations'
  while (reader.enters(ANIMATION)) {
    const animation: Animation<VertexTrack> = { name: reader.line(), length: reader.number(), tracks: [] }
    reader.place = `animation "${animation.name}"`
    if (reader.enters(BASE_KEYFRAME)) animation.base = { name: reader.line(), time: reader.number() }
    while (reader.enters(TRACK)) animation.tracks.push(readTrack(reader, mesh, version))
    mesh.animations.push(animation)
  }
}
