import {
  InterpolateDiscrete,
  InterpolateSmooth,
  PropertyBinding,
  type AnimationClip,
  type KeyframeTrack,
  type Object3D,
} from 'three'
import { Clip, type ChannelOptions } from '../../core/clip'
import type { SequenceOptions } from '../../core/curves/sequence-options'
import { SinewError } from '../../core/errors'
import { remember } from '../../core/remember'
import type { Rig } from '../../core/rig/rig'
import { splitCubicKeys } from './cubic-keys'

/** The slopes of three's smooth interpolation, with its default endings: the mean of the chords on either side. */
function smoothSlopes({ times, values }: KeyframeTrack, size: number): Float64Array {
  return Float64Array.from(values, (_, i) => {
    const key = Math.floor(i / size)
    const slopes = [-1, 1]
      .map((side) => (values[i + side * size] - values[i]) / (times[key + side] - times[key]))
      .filter(Number.isFinite)
    return slopes.reduce((mean, slope) => mean + slope / slopes.length, 0)
  })
}

function toKeys(track: KeyframeTrack): SequenceOptions {
  const { times } = track
  const values = track.ValueTypeName === 'bool' ? Array.from(track.values, Number) : track.values
  const size = values.length / times.length
  const { createInterpolant } = track as unknown as { createInterpolant: object }
  if ('isInterpolantFactoryMethodGLTFCubicSpline' in createInterpolant) {
    return { times, ...splitCubicKeys(values, times.length), interpolation: 'cubic' }
  }
  if (track.getInterpolation() === InterpolateSmooth) {
    const slopes = smoothSlopes(track, size)
    return { times, values, inTangents: slopes, outTangents: slopes, interpolation: 'cubic' }
  }
  return {
    times,
    values,
    interpolation: track.getInterpolation() === InterpolateDiscrete ? 'step' : 'linear',
  }
}

function toChannel(
  track: KeyframeTrack,
  findNode: (name: string) => number | string | undefined,
): ChannelOptions {
  const { nodeName, objectName, objectIndex, propertyName, propertyIndex } = PropertyBinding.parseTrackName(
    track.name,
  )
  const onBone = objectName === 'bones'
  const holder = onBone
    ? []
    : [{ map: 'material.map', materials: 'material' }[objectName] ?? objectName, objectIndex]
  const property = propertyName === 'morphTargetInfluences' ? 'morphWeights' : propertyName
  return {
    target: findNode(onBone ? objectIndex : nodeName),
    property: [...holder, property, propertyIndex].filter((part) => part !== undefined).join('.'),
    sequence: toKeys(track),
  }
}

/** Finds the node that a three.js track names, which may differ from what another node was authored as. */
export function trackTargets(
  scene: Object3D,
  nodes: readonly Object3D[],
  rig: Rig,
): (name: string) => number | undefined {
  const byUuid = new Map([['', nodes.indexOf(scene)], ...nodes.map((node, i) => [node.uuid, i] as const)])
  const byName = new Map<string, number>()
  for (const node of [...rig.order].reverse()) {
    const known = byName.get(nodes[node]?.name)
    if (known === undefined || rig.joints[node] || !rig.joints[known]) byName.set(nodes[node]?.name, node)
  }
  return (name) => byUuid.get(name) ?? byName.get(name)
}

/** A three.js clip as a Sinew clip. With `nodes`, its targets become that rig's bones; without, they stay names. */
export function fromAnimationClip(
  clip: AnimationClip,
  name = clip.name,
  nodes?: { rig: Rig; find: (name: string) => number | undefined },
): Clip {
  const tracks = clip.tracks.filter((track) => track.ValueTypeName !== 'string' && track.times.length > 0)
  const channels = tracks.map((track) =>
    toChannel(track, (node) => nodes?.find(node ?? '') ?? (node || undefined)),
  )
  return new Clip({
    name,
    channels,
    rig: nodes?.rig,
    duration: clip.duration >= 0 ? clip.duration : undefined,
  })
}

const converted = /* @__PURE__ */ new WeakMap<AnimationClip, Clip>()

/** A Sinew clip for either kind. A bare three.js clip is converted once, and binds by name. */
export function asClip(clip: Clip | AnimationClip): Clip {
  if (clip instanceof Clip) return clip
  if (!Array.isArray(clip?.tracks)) {
    throw new SinewError('invalid-value', `The clip is ${clip}. Give one Clip or AnimationClip, or its name.`)
  }
  return remember(converted, clip, () => fromAnimationClip(clip))
}
