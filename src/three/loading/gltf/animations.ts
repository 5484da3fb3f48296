import type { BufferAttribute, InterleavedBufferAttribute, Mesh, Object3D } from 'three'
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import { Clip } from '../../../core/clip'
import type { SequenceOptions } from '../../../core/curves/sequence-options'
import type { Rig } from '../../../core/rig/rig'
import { listNames } from '../../../core/unknown-name'
import { damaged } from '../../../formats/file-errors'
import type { ReadContext } from '../../../formats/model-data'
import { pick, splitCubicKeys } from '../../model/cubic-keys'
import { checkIndex } from './check-document'
import type { GltfAnimation } from './gltf-json'
import { followPointer, type Target } from './pointers'
import type { SceneIndex } from './scene-index'
import { listDrivers } from './vrm-json'

/** A clip whose targets are still objects, since the rig does not exist yet. */
export interface ClipDraft {
  name: string
  duration: number
  channels: { object?: Object3D; property: string; sequence: SequenceOptions }[]
}

export function finishClip(
  { name, duration, channels }: ClipDraft,
  indexOf: (node: Object3D) => number,
  rig?: Rig,
): Clip {
  const indexed = channels.map(({ object, ...channel }) => ({
    ...channel,
    target: object && indexOf(object),
  }))
  return new Clip({ name, duration, rig, channels: indexed })
}

type Keys = SequenceOptions & { times: Float32Array; values: Float32Array }

const SIZES = /* @__PURE__ */ new Map(Object.entries({ position: 3, quaternion: 4, scale: 3, visible: 1 }))

function toFloats(accessor: BufferAttribute | InterleavedBufferAttribute): Float32Array {
  const { array, count, itemSize } = accessor
  if (array instanceof Float32Array && !('data' in accessor)) return array
  const floats = new Float32Array(count * itemSize)
  for (let i = 0; i < floats.length; i++)
    floats[i] = accessor.getComponent(Math.floor(i / itemSize), i % itemSize)
  return floats
}

function toKeys(times: Float32Array, output: Float32Array, interpolation: string | undefined): Keys {
  if (interpolation !== 'CUBICSPLINE') {
    return { times, values: output, interpolation: interpolation === 'STEP' ? 'step' : 'linear' }
  }
  return { times, ...splitCubicKeys(output, times.length), interpolation: 'cubic' }
}

/** The keys as one target takes them. Tangents are slopes, so they are scaled but not shifted. */
function adaptKeys(
  keys: SequenceOptions,
  { property, part, factor = 1, bias = 0 }: Omit<Target, 'object'>,
): SequenceOptions {
  const { times, values, inTangents, outTangents } = keys
  if (property === 'visible')
    return { times, values: Array.from(values, (n) => (n ? 1 : 0)), interpolation: 'step' }
  if (!part && factor === 1 && bias === 0) return keys
  const size = values.length / times.length
  const adapt = (from: ArrayLike<number>, shift: number): Float32Array =>
    pick(from, size, ...(part ?? [0, size])).map((value) => shift + factor * value)
  return {
    ...keys,
    values: adapt(values, bias),
    inTangents: inTangents && adapt(inTangents, 0),
    outTangents: outTangents && adapt(outTangents, 0),
  }
}

/** Reads the file's animations in order. An ordinary channel is taken as the pointer that it is short for. */
export async function readAnimations(
  animations: GltfAnimation[],
  parser: GLTFParser,
  index: SceneIndex,
  { name: file, warn }: ReadContext,
): Promise<ClipDraft[]> {
  const { json } = index
  const accessors = new Map<number, Float32Array>()
  for (const { input = -1, output = -1 } of animations.flatMap((animation) => animation.samplers ?? [])) {
    for (const accessor of [input, output]) {
      checkIndex(json, file, 'an animation', 'accessors', accessor)
      if (accessors.has(accessor)) continue
      accessors.set(accessor, toFloats((await parser.getDependency('accessor', accessor)) as BufferAttribute))
    }
  }
  const drivers = listDrivers(json.extensions ?? {})

  return animations.map(({ name, samplers, channels = [] }, order) => {
    const clip: ClipDraft = { name: name || `animation_${order}`, duration: 0, channels: [] }
    const lost: string[] = []
    for (const { sampler: which, target } of channels) {
      const pointer =
        target.extensions?.KHR_animation_pointer?.pointer ?? `/nodes/${target.node}/${target.path}`
      const where = `channel ${pointer} of clip "${clip.name}"`
      checkIndex(json, file, where, 'nodes', target.node)
      if (!samplers?.[which]) throw damaged(file, `${where} has sampler ${which}, which does not exist`)
      const { input, output, interpolation } = samplers[which]
      const [times, values] = [accessors.get(input)!, accessors.get(output)!]
      const size = values.length / times.length / (interpolation === 'CUBICSPLINE' ? 3 : 1)
      const misfit = (): Error =>
        damaged(file, `${where} has ${values.length} numbers for ${times.length} keys`)
      if (!Number.isInteger(size) || size < 1) throw misfit()
      const keys = toKeys(times, values, interpolation)
      clip.duration = Math.max(clip.duration, times[times.length - 1])

      const driven = drivers.get(pointer)
      if (driven === 'gaze' && size !== 4) throw misfit()
      if (driven) {
        const sequence =
          driven === 'gaze'
            ? { ...keys, rotation: true }
            : adaptKeys(keys, { property: driven, part: [0, 1] })
        clip.channels.push({ property: driven, sequence })
        continue
      }
      const targets = followPointer(index, pointer)
      if (!targets) lost.push(pointer)
      for (const each of targets ?? []) {
        const { object, property } = each
        const wanted =
          property === 'morphWeights' ? (object as Mesh).morphTargetInfluences?.length : SIZES.get(property)
        if (size !== (wanted ?? size)) throw misfit()
        clip.channels.push({ object, property, sequence: adaptKeys(keys, each) })
      }
    }
    if (lost.length)
      warn(`Clip "${clip.name}" of "${file}" animates what the scene does not have: ${listNames(lost)}.`)
    return clip
  })
}
