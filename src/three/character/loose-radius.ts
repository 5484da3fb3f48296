import { Matrix4 } from 'three'
import { boneBounds } from '../../core/posing/bone-bounds'
import type { Skeleton } from '../../core/skeleton'
import type { Skin } from '../model/skin'
import type { Extents } from '../meshes/extents'

/** How far from the origin some meshes can reach in any pose of a skeleton's clips. */
export interface LooseRadius {
  radius: number
  /** What to add to the radius for each unit that morph targets move a vertex. */
  perMorph: number
}

/** A mesh's extents, and what moves it: a skin, or else its node. */
export interface Bounded {
  extents: Extents
  skin: Skin | undefined
  node: number
}

export function looseRadius({ rig, tracks }: Skeleton<never>, meshes: readonly Bounded[]): LooseRadius {
  const bounds = boneBounds(rig, tracks)
  const loose = { radius: 0, perMorph: 0 }
  const toBone = new Matrix4()
  for (const { extents, skin, node } of meshes) {
    for (const [joint, box] of extents.boxes) {
      const bone = skin ? skin.joints[joint] : node
      const [distance, scale] = bone >= 0 ? bounds.subarray(bone * 2) : [0, 1]
      const { min, max } = box
        .clone()
        .applyMatrix4(skin ? toBone.fromArray(skin.inverseBinds, joint * 16) : toBone.identity())
      loose.radius = Math.max(loose.radius, distance + scale * max.max(min.negate()).length())
      loose.perMorph = Math.max(loose.perMorph, scale * toBone.getMaxScaleOnAxis())
    }
  }
  return loose
}
