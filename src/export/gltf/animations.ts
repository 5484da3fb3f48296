import type { Accessor, GLTF, Node } from '@gltf-transform/core'
import { KHRLightsPunctual } from '@gltf-transform/extensions'
import { remember } from '../../core/remember'
import type { Part } from '../../three/meshes/part'
import type { BakedClip } from '../baking/bake-clips'
import { VISIBLE, type PartProbe } from '../baking/part-probes'
import { shortestGap } from '../baking/sample-clip'
import type { Keys } from '../keys/key-log'
import { AnimationPointer } from './animation-pointer'
import type { Nodes } from './nodes'
import type { Output } from './output'
import type { WrittenPart } from './parts'

const PATHS: Record<string, GLTF.AnimationChannelTargetPath> = {
  position: 'translation',
  quaternion: 'rotation',
  scale: 'scale',
}

/** A channel of glTF's core, which has a node, or else one whose path is a JSON pointer. */
interface Channel {
  node?: Node
  path: string
  keys: Keys
}

function pointerTo({ owner, path }: PartProbe, part: WrittenPart, { document }: Output): string | undefined {
  const root = document.getRoot()
  if (owner === 'node') return `/nodes/${root.listNodes().indexOf(part.node)}/${path}`
  if (owner === 'camera') return `/cameras/${root.listCameras().indexOf(part.camera!)}/${path}`
  if (owner === 'light') {
    const lights = document.createExtension(KHRLightsPunctual).listProperties()
    return `/extensions/KHR_lights_punctual/lights/${lights.indexOf(part.light!)}/${path}`
  }
  const material = part.materials[owner]
  const isThere = material && (!path.includes('Texture') || material.getBaseColorTexture())
  return isThere ? `/materials/${root.listMaterials().indexOf(material)}/${path}` : undefined
}

/** Keys that only ever hold or jump, as the steps that they are. */
function asSteps(keys: Keys): Keys {
  const { times, values } = keys
  const size = values.length / times.length
  const valueOf = (key: number) => values.subarray(key * size, (key + 1) * size)
  const changes = [...times.keys()].filter(
    (key) => !key || valueOf(key).some((n, c) => n !== valueOf(key - 1)[c]),
  )
  const isJump = (key: number): boolean => !key || times[key] - times[key - 1] < 4 * shortestGap(times[key])
  if (changes.length < 2 || !changes.every(isJump)) return keys
  return {
    times: Float64Array.from(changes, (key) => times[key]),
    values: Float32Array.from(changes.flatMap((key) => [...valueOf(key)])),
    interpolation: 'step',
  }
}

/** A glTF animation lasts until its last key, and some players count the channels of the core alone. */
function holdUntil(duration: number, channels: Channel[], nodes: Nodes): void {
  const core = channels.filter(({ node }) => node)
  if (core.some(({ keys }) => keys.times.at(-1) === duration)) return
  if (core.length === 0) {
    const values = Float32Array.from(nodes.first.getTranslation())
    const keys: Keys = { times: Float64Array.of(0), values, interpolation: 'linear' }
    channels.push((core[0] = { node: nodes.first, path: 'translation', keys }))
  }
  const { times, values, interpolation } = core[0].keys
  if (duration - times.at(-1)! < shortestGap(duration)) return
  const last = values.subarray(-values.length / times.length)
  core[0].keys = {
    times: Float64Array.from([...times, duration]),
    values: Float32Array.from([...values, ...last]),
    interpolation,
  }
}

/** To 32 bits. Rounded up, a step at a clip's very end would never be reached. */
function roundDown(times: Float64Array): Float32Array<ArrayBuffer> {
  const rounded = Float32Array.from(times)
  const bits = new Int32Array(rounded.buffer)
  for (let key = 0; key < times.length; key++) if (rounded[key] > times[key]) bits[key]--
  return rounded
}

function writeValues({ path, keys: { times, values } }: Channel, output: Output): Accessor {
  if (path.endsWith(VISIBLE)) return output.accessor('SCALAR', Uint8Array.from(values))
  const size = path === 'weights' ? 1 : values.length / times.length
  return output.accessor(size > 1 ? (`VEC${size}` as GLTF.AccessorType) : 'SCALAR', values)
}

export function writeAnimations(
  clips: readonly BakedClip[],
  nodes: Nodes,
  parts: Map<Part, WrittenPart>,
  output: Output,
): void {
  const { document } = output
  const inputs = new Map<string, Accessor>()
  for (const { name, duration, channels: baked } of clips) {
    const channels = baked.flatMap(({ probe, keys }): Channel | [] => {
      if ('node' in probe) {
        const node = nodes.moved[probe.node]
        return node ? { node, path: PATHS[probe.property], keys: asSteps(keys) } : []
      }
      const part = parts.get(probe.part)
      if (part && probe.path === 'weights') return { node: part.node, path: probe.path, keys: asSteps(keys) }
      const path = part && pointerTo(probe, part, output)
      return path ? { path, keys: asSteps(keys) } : []
    })
    holdUntil(duration, channels, nodes)

    const animation = document.createAnimation(name)
    for (const each of channels) {
      const { node, path, keys } = each
      const times = roundDown(keys.times)
      const sampler = document
        .createAnimationSampler()
        .setInput(remember(inputs, times.join(), () => output.accessor('SCALAR', times)))
        .setOutput(writeValues(each, output))
        .setInterpolation(keys.interpolation === 'step' ? 'STEP' : 'LINEAR')
      const channel = document.createAnimationChannel().setSampler(sampler)
      if (node) channel.setTargetNode(node).setTargetPath(path as GLTF.AnimationChannelTargetPath)
      else document.createExtension(AnimationPointer).pointers.set(channel, path)
      if (!node && !path.endsWith(VISIBLE))
        output.omit(
          'animates materials, lights or cameras with KHR_animation_pointer, which three.js and many viewers ignore',
          name,
        )
      animation.addSampler(sampler).addChannel(channel)
    }
  }
}
