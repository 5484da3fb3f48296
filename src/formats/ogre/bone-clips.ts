import { quat } from 'gl-matrix'
import { Sequence } from '../../core/curves/sequence'
import type { SequenceOptions } from '../../core/curves/sequence-options'
import { checkChoice } from '../../core/errors'
import { damaged } from '../file-errors'
import type { ReadContext } from '../model-data'
import type { Transform } from '../transform'
import { BaseFrames, emptyClip, sortKeys, type ClipData } from './animations'
import { unitQuaternion, type Bones } from './bones'
import type { BoneTrack } from './ogre-data'
import type { AnimationSource } from './skeleton-files'

const PARTS = ['position', 'quaternion', 'scale'] as const
const IDENTITY: Transform = { position: [0, 0, 0], quaternion: [0, 0, 0, 1], scale: [1, 1, 1] }

type Interpolation = 'linear' | 'spline'
type Curves = Record<keyof Transform, SequenceOptions>

/** A part that never changes shrinks to one key. */
function toKeys(times: number[], values: Float64Array, interpolation: Interpolation): SequenceOptions {
  const size = values.length / times.length
  let same = size
  while (same < values.length && values[same] === values[same - size]) same++
  const rotation = size === 4
  if (same === values.length) return { times: [0], values: values.slice(0, size), rotation }
  return { times, values, interpolation, rotation, arc: 'nlerp', spacing: 'blind' }
}

/** A track's keys, measured from `base` and laid on `bind`. `factor` is that of a linked skeleton. */
function toCurves(
  track: BoneTrack,
  bind: Transform,
  base: Transform,
  factor: number,
  mode: Interpolation,
): Curves {
  const keys = sortKeys(track.keys)
  const [positions, quaternions, scales] = [3, 4, 3].map((size) => new Float64Array(keys.length * size))
  const turn = quat.multiply([], bind.quaternion, quat.conjugate([], base.quaternion))
  const part = [0, 0, 0, 0]
  keys.forEach(({ position, quaternion, scale }, key) => {
    quat.multiply(part, turn, unitQuaternion(quaternion))
    quaternions.set(part, key * 4)
    for (let c = 0; c < 3; c++) {
      positions[key * 3 + c] = bind.position[c] + factor * (position[c] - base.position[c])
      scales[key * 3 + c] = bind.scale[c] * (1 + factor * (scale[c] / (base.scale[c] || 1) - 1))
    }
  })
  const times = keys.map((key) => key.time)
  const [position, quaternion, scale] = [positions, quaternions, scales].map((all) =>
    toKeys(times, all, mode),
  )
  return { position, quaternion, scale }
}

/** Samples tracks as their files have them. Many animations may be based on one track, so curves are kept. */
function makeSampler(mode: Interpolation): (track: BoneTrack, time: number) => Transform {
  const known = new Map<BoneTrack, Sequence[]>()
  return (track, time) => {
    if (track.keys.length === 0) return IDENTITY
    let sequences = known.get(track)
    if (!sequences) {
      const curves = toCurves(track, IDENTITY, IDENTITY, 1, mode)
      known.set(track, (sequences = PARTS.map((part) => new Sequence(curves[part]))))
    }
    const [position, quaternion, scale] = sequences.map((sequence) => Array.from(sequence.sample(time)))
    return { position, quaternion, scale }
  }
}

/** The animations of a skeleton and of those that it links to, with absolute keys. */
export function toBoneClips(bones: Bones, sources: AnimationSource[], context: ReadContext): ClipData[] {
  const chosen = context.options.ogre?.interpolation ?? 'linear'
  const mode = checkChoice<Interpolation>('ogre.interpolation', chosen, ['linear', 'spline'])
  const sample = makeSampler(mode)
  const clips = new Map<string, ClipData>()
  for (const { skeleton, factor } of sources) {
    const { file, animations } = skeleton
    const handles = new Set(skeleton.bones.map((bone) => bone.handle))
    const bases = new BaseFrames(file, animations, (track) => track.handle)
    const unmatched = new Set<number>()
    for (const animation of animations) {
      if (clips.has(animation.name)) continue
      const clip = emptyClip(file, animation)
      clips.set(animation.name, clip)
      for (const track of animation.tracks) {
        const { handle } = track
        const target = bones.indices.get(handle)
        if (target === undefined) {
          if (!handles.has(handle)) throw damaged(file, `"${clip.name}" moves bone ${handle}, which it lacks`)
          unmatched.add(handle)
        } else if (track.keys.length > 0) {
          const frame = bases.find(animation, handle)
          const base = frame ? sample(frame.track, frame.time) : IDENTITY
          const curves = toCurves(track, bones.nodes[target], base, factor, mode)
          for (const property of PARTS) clip.channels.push({ target, property, sequence: curves[property] })
        }
      }
    }
    if (unmatched.size > 0) {
      const list = [...unmatched].join(', ')
      context.warn(`"${file}" moves bones that "${bones.file}" lacks (${list}). Their tracks are left out.`)
    }
  }
  return [...clips.values()]
}
