import { BONE_PROPERTIES, type Channel, type Clip } from '../clip'
import { SinewError } from '../errors'
import { findNode } from '../rig/find-node'
import type { Rig } from '../rig/rig'
import { PackedClip } from './packed-clip'
import type { BoneChannel } from './plan-frames'

/** A clip's channels, sorted by what they move on one rig. */
export interface BoundClip {
  /** Missing when it moves no bone. */
  bones: PackedClip | undefined
  /** Everything else, with its node; -1 stands for the character as a whole. */
  others: { node: number; channel: Channel }[]
  /** The channels whose target the rig lacks. */
  lost: string[]
}

const cache = /* @__PURE__ */ new WeakMap<Clip, WeakMap<Rig, BoundClip>>()

/** A channel's name, for messages. */
export function describeChannel({ rig }: Clip, { target, property }: Channel): string {
  const name = typeof target === 'number' ? (rig?.names[target] ?? target) : target
  return name === undefined ? property : `${name}.${property}`
}

function bind(clip: Clip, rig: Rig): BoundClip {
  const bones = new Map<number, BoneChannel>()
  const bound: BoundClip = { bones: undefined, others: [], lost: [] }
  for (const channel of clip.channels) {
    const { target, property, sequence: curve } = channel
    const part = BONE_PROPERTIES.indexOf(property)
    const node = target === undefined ? -1 : findNode(target, clip.rig, rig)
    if (target !== undefined && node < 0) bound.lost.push(describeChannel(clip, channel))
    else if (part < 0 || node < 0) bound.others.push({ node, channel })
    else if (curve.size === (part === 1 ? 4 : 3)) bones.set(node * 3 + part, { bone: node, part, curve })
    else {
      const cause = `has ${curve.size} numbers a key. Give ${part === 1 ? 4 : 3}`
      throw new SinewError(
        'invalid-keys',
        `"${describeChannel(clip, channel)}" in clip "${clip.name}" ${cause}.`,
      )
    }
  }
  if (bones.size > 0) bound.bones = new PackedClip([...bones.values()], rig)
  return bound
}

/** Binds and packs a clip for a rig, once. */
export function bindClip(clip: Clip, rig: Rig): BoundClip {
  const byRig = cache.get(clip) ?? new WeakMap<Rig, BoundClip>()
  const bound = byRig.get(rig) ?? bind(clip, rig)
  cache.set(clip, byRig.set(rig, bound))
  return bound
}
