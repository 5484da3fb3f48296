import { Sequence } from '../../core/curves/sequence'
import type { SequenceOptions } from '../../core/curves/sequence-options'
import { SinewError } from '../../core/errors'
import type { Pose } from '../../core/pose'
import { damaged } from '../file-errors'
import { BaseFrames, emptyClip, sortKeys, type ClipData } from './animations'
import type { Budget } from '../budget'
import type { MorphTargets } from './morph-targets'
import { targetGeometry, type Geometry, type OgreMesh, type VertexTrack } from './ogre-data'

/** Roughly what one channel, or one entry of a named pose, costs in memory. */
const CHANNEL_BYTES = 1024

/**
 * The keys of each pose in a track. A pose is 0 at a key that leaves it out, so it needs only the keys that
 * name it and their neighbours. `baseOf` gives the influence to take off where a key does name it.
 */
function influenceKeys(track: VertexTrack, baseOf?: (pose: number) => number): Map<number, SequenceOptions> {
  const mixes = sortKeys(track.mixes)
  const curves = new Map<number, { times: number[]; values: number[] }>()
  const add = (pose: number, time: number, value: number): void => {
    const curve = curves.get(pose) ?? { times: [], values: [] }
    curve.times.push(time)
    curve.values.push(value)
    curves.set(pose, curve)
  }
  mixes.forEach(({ time, influences }, key) => {
    for (const [pose, influence] of influences) {
      if (key > 0 && !mixes[key - 1].influences.has(pose)) add(pose, mixes[key - 1].time, 0)
      add(pose, time, influence - (baseOf?.(pose) ?? 0))
      if (key + 1 < mixes.length && !mixes[key + 1].influences.has(pose)) add(pose, mixes[key + 1].time, 0)
    }
  })
  return curves
}

/** Samples pose tracks as their files have them. Many animations may be based on one track, so curves are kept. */
function makeSampler(): (track: VertexTrack, time: number, pose: number) => number {
  const known = new Map<VertexTrack, Map<number, Sequence>>()
  return (track, time, pose) => {
    if (!known.has(track)) {
      known.set(track, new Map(Array.from(influenceKeys(track), ([id, keys]) => [id, new Sequence(keys)])))
    }
    return known.get(track)?.get(pose)?.sample(time)[0] ?? 0
  }
}

function claim(file: string, targets: MorphTargets, kind: 'pose' | 'morph', clip: string): void {
  if ((targets.animatedBy ??= kind) === kind) return
  const cause = `"${clip}" in "${file}" has a ${kind} track on vertices that a ${targets.animatedBy} track moves`
  throw new SinewError('mixed-vertex-animation', `${cause}. Ogre allows one kind: export them as poses.`)
}

/** Turns a mesh's poses and morph keys into morph targets, and gives the named poses and clips that use them. */
export function toVertexClips(
  mesh: OgreMesh,
  drawn: Map<Geometry, MorphTargets>,
  budget: Budget,
): { clips: ClipData[]; poses: Record<string, Pose> } {
  const { file } = mesh
  const named = new Map<string, { morphs: { node: number; morph: number; weight: number }[] }>()
  const placed = mesh.poses.map((pose, index) => {
    const name = pose.name || `pose_${index}`
    const targets = drawn.get(targetGeometry(mesh, pose.target, `pose "${name}"`))
    if (!targets) return undefined
    budget.spend(targets.nodes.length * CHANNEL_BYTES)
    const morph = targets.addPose(name, pose)
    const { morphs = [] } = named.get(name) ?? {}
    for (const node of targets.nodes) morphs.push({ node, morph, weight: 1 })
    named.set(name, { morphs })
    return { targets, morph }
  })

  const bases = new BaseFrames(file, mesh.animations, (track) => track.target)
  const sample = makeSampler()
  const clips = mesh.animations.map((animation) => {
    const clip = emptyClip(file, animation)
    const addChannel = ({ nodes }: MorphTargets, property: string, sequence: SequenceOptions): void => {
      budget.spend(nodes.length * (CHANNEL_BYTES + sequence.times.length * 16))
      for (const target of nodes) clip.channels.push({ target, property, sequence })
    }
    for (const track of animation.tracks) {
      const targets = drawn.get(targetGeometry(mesh, track.target, `a track of "${clip.name}"`))
      if (!targets) continue
      if (track.snapshots.length > 0) {
        claim(file, targets, 'morph', clip.name)
        const keys = sortKeys(track.snapshots)
        const values = keys.map((key, index) => targets.addSnapshot(`${clip.name}_${index}`, key))
        addChannel(targets, 'snapshot', { times: keys.map((key) => key.time), values })
      }
      const base = bases.find(animation, track.target)
      for (const [pose, keys] of influenceKeys(track, base && ((id) => sample(base.track, base.time, id)))) {
        claim(file, targets, 'pose', clip.name)
        const found = placed[pose]
        if (found?.targets !== targets) {
          throw damaged(file, `a track of "${clip.name}" uses pose ${pose}, which its vertices lack`)
        }
        addChannel(targets, `morph.${found.morph}`, keys)
      }
    }
    return clip
  })
  return { clips, poses: Object.fromEntries(named) }
}
