import { compareLayers } from '../blending/layer'
import { Sequence } from '../curves/sequence'
import { BONE_FLOATS, type Rig } from '../rig/rig'
import type { Track } from '../track'
import type { PackedClip } from './packed-clip'
import type { BoneChannel } from './plan-frames'

/** Two numbers for each bone: how far a clip moves it from rest, and by what factor it scales it, at most. */
const extremes = /* @__PURE__ */ new WeakMap<PackedClip, Float64Array>()
/** A cubic swings past its keys by less than this share of its greatest tangent. */
const OVERSHOOT = 0.3

const changesScale = ({ part, curve }: BoneChannel): boolean =>
  part === 2 && !(curve instanceof Sequence && curve.isConstant(1e-5))

function extremesOf(clip: PackedClip, rig: Rig): Float64Array {
  const known = extremes.get(clip)
  if (known) return known
  const found = new Float64Array(rig.size * 2).map((_, i) => i % 2)
  for (const { bone, part, curve } of clip.channels) {
    if (part === 1) continue
    const at = bone * 2 + part / 2
    if (!(curve instanceof Sequence)) {
      found[at] = Infinity
      continue
    }
    const { values, tangents } = curve.segments
    const swing = tangents.reduce((most, value) => Math.max(most, Math.abs(value)), 0) * OVERSHOOT
    values.forEach((value, i) => {
      const rest = rig.rest[bone * BONE_FLOATS + (part === 0 ? 0 : 7) + (i % 3)]
      const extreme =
        part === 0
          ? Math.sqrt(3) * (Math.abs(value - rest) + swing)
          : (Math.abs(value) + swing) / Math.abs(rest)
      found[at] = Math.max(found[at], extreme || 0)
    })
  }
  extremes.set(clip, found)
  return found
}

/**
 * Two numbers for each bone: how far from the origin it can get, and the most that it can be scaled, however
 * the tracks' clips are timed and weighted up to 1. With these, a character can be culled without being posed.
 */
export function boneBounds(rig: Rig, tracks: readonly Track[]): Float64Array {
  const bounds = new Float64Array(rig.size * 2).map((_, i) => i % 2)
  for (const { layer, bones } of tracks.toSorted((a, b) => compareLayers(a.layer, b.layer))) {
    if (!bones) continue
    const { clip } = bones
    // Nothing is known of another pose to differ from, nor of how small a changing scale starts.
    const open =
      layer.blend === 'sum' ||
      (layer.blend === 'additive' &&
        layer.reference !== 'rest' &&
        (layer.reference !== 'first' || clip.channels.some(changesScale)))
    if (open) return bounds.fill(Infinity)
    extremesOf(clip, rig).forEach((extreme, i) => {
      if (layer.blend === 'mix') bounds[i] = Math.max(bounds[i], extreme)
      // The reference pose may lie as far from rest as the sample, on the other side.
      else bounds[i] = i % 2 ? bounds[i] * extreme : bounds[i] + 2 * extreme
    })
  }
  for (const bone of rig.order) {
    const parent = rig.parents[bone]
    const [x, y, z, , , , , ...scale] = rig.rest.subarray(bone * BONE_FLOATS, (bone + 1) * BONE_FLOATS)
    const parentScale = parent < 0 ? 1 : bounds[parent * 2 + 1]
    bounds[bone * 2] =
      (parent < 0 ? 0 : bounds[parent * 2]) + parentScale * (Math.hypot(x, y, z) + bounds[bone * 2])
    bounds[bone * 2 + 1] *= parentScale * Math.max(...scale.map(Math.abs))
  }
  return bounds
}
