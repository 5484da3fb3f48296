import { checkLimit, MAX_BONES } from '../../../core/limits'
import type { Animation, BoneTrack, OgreBone, OgreSkeleton } from '../ogre-data'
import type { ChunkReader } from './chunk-reader'

const BLEND_MODE = 0x1010
const BONE = 0x2000
const BONE_PARENT = 0x3000
const ANIMATION = 0x4000
const BASE_KEYFRAME = 0x4010
const TRACK = 0x4100
const KEYFRAME = 0x4110
const LINK = 0x5000

/** A bone's length leaves out its name. */
const UNSCALED_BONE_LENGTH = 36
const UNSCALED_KEY_LENGTH = 38

function readBone(reader: ChunkReader): OgreBone {
  return {
    name: reader.line(),
    handle: reader.u16(),
    position: reader.vector(),
    quaternion: reader.quaternion(),
    scale: reader.length > UNSCALED_BONE_LENGTH ? reader.vector() : [1, 1, 1],
  }
}

function readTrack(reader: ChunkReader, animation: string): BoneTrack {
  const track: BoneTrack = { handle: reader.u16(), keys: [] }
  reader.place = `the keys of bone ${track.handle} in "${animation}"`
  while (reader.enters(KEYFRAME)) {
    track.keys.push({
      time: reader.number(),
      quaternion: reader.quaternion(),
      position: reader.vector(),
      scale: reader.length > UNSCALED_KEY_LENGTH ? reader.vector() : [1, 1, 1],
    })
  }
  return track
}

function readAnimation(reader: ChunkReader): Animation<BoneTrack> {
  const end = reader.chunkEnd
  const animation: Animation<BoneTrack> = { name: reader.line(), length: reader.number(), tracks: [] }
  reader.place = `animation "${animation.name}"`
  if (reader.enters(BASE_KEYFRAME)) animation.base = { name: reader.line(), time: reader.number() }
  while (reader.enters(TRACK)) animation.tracks.push(readTrack(reader, animation.name))
  reader.reaches(end)
  return animation
}

export function readBinarySkeleton(reader: ChunkReader): OgreSkeleton {
  if (!/^\[Serializer_v1\.[18]0\]$/.test(reader.version)) {
    throw reader.unsupportedVersion('skeletons of 1.10 and 1.80')
  }
  const { file } = reader
  const skeleton: OgreSkeleton = { kind: 'skeleton', file, bones: [], animations: [], links: [] }
  const bones = new Map<number, OgreBone>()
  while (reader.remaining > 0) {
    const id = reader.chunk()
    if (id === BLEND_MODE) reader.u16()
    else if (id === BONE) {
      reader.place = `bone ${skeleton.bones.length}`
      const bone = readBone(reader)
      bones.set(bone.handle, bone)
      checkLimit(`The number of bones in "${file}"`, skeleton.bones.push(bone), MAX_BONES)
    } else if (id === BONE_PARENT) {
      reader.place = 'the bone hierarchy'
      const handle = reader.u16()
      const bone = bones.get(handle)
      if (!bone) throw reader.corrupt(`there is no bone ${handle}`)
      bone.parent = reader.u16()
    } else if (id === ANIMATION) {
      reader.place = `animation ${skeleton.animations.length}`
      skeleton.animations.push(readAnimation(reader))
    } else if (id === LINK) {
      reader.place = 'a link to another skeleton'
      skeleton.links.push({ name: reader.line(), factor: reader.number() })
    } else reader.skipChunk(id)
  }
  return skeleton
}
