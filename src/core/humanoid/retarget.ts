import type { Clip } from '../clip'
import { deferred } from '../deferred'
import type { Rig } from '../rig/rig'
import type { HumanBones } from './human-bones'

/**
 * Names the bones that retargeting can't guess, on either side. Parts that it leaves out are still guessed.
 *
 * @example
 * const retarget: BoneMap = { target: { hips: 'Becken', leftUpperArm: 'Oberarm.L' } }
 */
export interface BoneMap {
  /** Bones of the rig that the clip was made for. */
  source?: HumanBones
  /** Bones of the character that plays it. */
  target?: HumanBones
}

/**
 * The clip to play on `rig`: `clip` itself where binding by name is right, or else a copy retargeted from one
 * body to the other, baked once. Throws `unmapped-rig`, listing the missing bones, when neither will do.
 */
export function clipFor(clip: Clip, rig: Rig, retarget?: boolean | BoneMap): Clip {
  // A track that is added before the code has arrived is bound again then.
  if (!clip.rig || clip.rig === rig || retarget === false || !deferred.retarget) return clip
  return deferred.retarget(clip, clip.rig, rig, retarget) as Clip
}
