import { Group, type Bone } from 'three'
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js'
import { Clip, type ChannelOptions } from '../../../core/clip'
import type { ReadContext } from '../../../formats/model-data'
import type { ModelOptions } from '../../model/model'
import { tidyBvh, type TidyBvh } from './tidy-bvh'

/** The loader makes several objects for each key and takes quadratic time, so it gets a long capture in parts. */
const FRAMES_AT_ONCE = 500

function parsePart({ hierarchy, frames }: TidyBvh, first: number): ReturnType<BVHLoader['parse']> {
  const part = frames.slice(first, first + FRAMES_AT_ONCE)
  // A track cannot be empty, so a file with no motion is read for its bones alone.
  const loader = Object.assign(new BVHLoader(), {
    animateBonePositions: part.length > 0,
    animateBoneRotations: part.length > 0,
  })
  return loader.parse([hierarchy, 'MOTION', `Frames: ${part.length}`, 'Frame Time: 1', ...part].join('\n'))
}

function nameBones(bones: Bone[], names: string[]): void {
  bones.forEach((bone, index) => {
    // End sites have no names of their own; three.js calls them all ENDSITE.
    bone.name = names[index] || 'ENDSITE'
    bone.userData.name = names[index] || `${bone.parent?.name}_End`
  })
}

/** Opens a motion capture: a rig with no meshes, and one clip. */
export async function openBvh(bytes: Uint8Array, context: ReadContext): Promise<ModelOptions> {
  const bvh = tidyBvh(new TextDecoder().decode(bytes), context)
  const count = bvh.frames.length
  const { skeleton, clip } = parsePart(bvh, 0)
  const values = clip.tracks.map((track) => new Float32Array(count * track.getValueSize()))
  for (let first = 0; first < count; first += FRAMES_AT_ONCE) {
    const { tracks } = first === 0 ? clip : parsePart(bvh, first).clip
    tracks.forEach((track, index) => values[index].set(track.values, first * track.getValueSize()))
  }

  const [holder, ...bones] = skeleton.bones
  const scene = new Group()
  for (const root of [...holder.children]) scene.add(root)
  nameBones(bones, bvh.names.slice(1))
  const times = Float64Array.from(bvh.frames, (_, frame) => frame * bvh.frameTime)
  const channels = clip.tracks.flatMap(({ name }, index): ChannelOptions[] => {
    const [joint, property] = name.split('.')
    return bvh.names[Number(joint)]
      ? [{ target: Number(joint) - 1, property, sequence: { times, values: values[index] } }]
      : []
  })
  return {
    scene,
    nodes: [...bones, scene],
    clips: (rig) => (count > 0 ? [new Clip({ name: 'animation_0', channels, rig })] : []),
  }
}
