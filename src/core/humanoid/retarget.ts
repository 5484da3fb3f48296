import type { Clip } from '../clip'
import { checkChoice } from '../errors'
import { warn } from '../logger'
import type { Rig } from '../rig/rig'
import { PARENT_PARTS, type HumanBones } from './human-bones'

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

const cache = /* @__PURE__ */ new WeakMap<Clip, WeakMap<Rig, Map<string, Clip>>>()

/**
 * Filled in by `enableRetargeting`, which loading, `toModel`, the mannequin and the exported `Clip` call. An app
 * that imports none of them does not download the code.
 */
export const retargeting: { convert?: (clip: Clip, from: Rig, to: Rig, retarget?: true | BoneMap) => Clip } =
  {}

/**
 * The clip to play on `rig`: `clip` itself where binding by name is right, or else a copy retargeted from one
 * body to the other, baked once. Throws `unmapped-rig`, listing the missing bones, when neither will do.
 */
export function clipFor(clip: Clip, rig: Rig, retarget?: boolean | BoneMap): Clip {
  if (!clip.rig || clip.rig === rig || retarget === false) return clip
  if (!retargeting.convert) {
    warn(
      `Clip "${clip.name}" is for another rig, and is bound by name. To retarget it, make its model with toModel.`,
    )
    return clip
  }
  const parts = [...PARENT_PARTS.keys()]
  for (const [side, bones] of Object.entries(retarget ?? {})) {
    checkChoice('A key of retarget', side, ['source', 'target'])
    for (const part in bones) checkChoice<string>(`A key of retarget.${side}`, part, parts)
  }
  const key = JSON.stringify(retarget, ['source', 'target', ...parts])
  const byRig = cache.get(clip) ?? new WeakMap<Rig, Map<string, Clip>>()
  const byMap = byRig.get(rig) ?? new Map<string, Clip>()
  const result = byMap.get(key) ?? retargeting.convert(clip, clip.rig, rig, retarget)
  cache.set(clip, byRig.set(rig, byMap.set(key, result)))
  return result
}
