import { quat } from 'gl-matrix'
import { Sequence } from '../../curves/sequence'
import type { PackedClip } from '../../posing/packed-clip'
import { remember } from '../../remember'
import { BONE_FLOATS, type Rig } from '../../rig/rig'

/** For each bone: a rotation, and how far from it a clip ever turns the bone, as an angle between quaternions. */
type Ranges = Map<number, { centre: quat; radius: number }>

const pairs = /* @__PURE__ */ new WeakMap<PackedClip, WeakMap<PackedClip, Float64Array>>()
const known = /* @__PURE__ */ new WeakMap<PackedClip, Ranges>()

const angleBetween = (a: quat, b: quat): number => Math.acos(Math.min(1, Math.abs(quat.dot(a, b))))

function rangesOf(clip: PackedClip): Ranges {
  const ranges: Ranges = new Map()
  for (const { bone, part, curve } of clip.channels) {
    if (part !== 1) continue
    // A turn from one key to the next stays within any range that holds both. Other curves may go anywhere.
    const isBounded = curve instanceof Sequence && curve.segments.tangents.length === 0
    const values = isBounded ? curve.segments.values : Float64Array.of(0, 0, 0, 1)
    const keys = Array.from({ length: values.length / 4 }, (_, key) =>
      quat.normalize([], values.subarray(key * 4)),
    )
    const farthest = (from: quat): quat =>
      keys.reduce((far, key) => (angleBetween(from, key) > angleBetween(from, far) ? key : far))
    const end = farthest(keys[0])
    const centre = quat.slerp([], end, farthest(end), 0.5)
    const isDirect = keys.every(
      (key, i) =>
        i === 0 || quat.dot(key, centre) * quat.dot(keys[i - 1], centre) * quat.dot(key, keys[i - 1]) > 0,
    )
    ranges.set(bone, {
      centre,
      radius: isBounded && isDirect ? angleBetween(centre, farthest(centre)) : Infinity,
    })
  }
  return ranges
}

function compare(a: PackedClip, b: PackedClip, rig: Rig): Float64Array {
  const sides = [a, b].map((clip) => remember(known, clip, () => rangesOf(clip)))
  return Float64Array.from(rig.parents, (_, bone) => {
    const rest = { centre: rig.rest.subarray(bone * BONE_FLOATS + 3), radius: 0 }
    const [first, second] = sides.map((ranges) => ranges.get(bone) ?? rest)
    return angleBetween(first.centre, second.centre) + first.radius + second.radius
  })
}

/** For each bone, the most that its quaternions in any two frames of two clips over the rest pose can lie apart. */
export function greatestAngles(a: PackedClip, b: PackedClip, rig: Rig): Float64Array {
  if (!pairs.has(a)) pairs.set(a, new WeakMap())
  const others = pairs.get(a)!
  if (!others.has(b)) others.set(b, compare(a, b, rig))
  return others.get(b)!
}
