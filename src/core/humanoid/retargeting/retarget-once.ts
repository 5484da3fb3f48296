import type { Clip } from '../../clip'
import { checkChoice } from '../../errors'
import { remember } from '../../remember'
import type { Rig } from '../../rig/rig'
import { PARENT_PARTS } from '../human-bones'
import type { BoneMap } from '../retarget'
import { convert } from './convert'

const cache = /* @__PURE__ */ new WeakMap<Clip, WeakMap<Rig, Map<string, Clip>>>()

/** Checks the map, and converts a clip once for each rig and map. */
export function retargetOnce(clip: Clip, from: Rig, rig: Rig, retarget?: true | BoneMap): Clip {
  const parts = [...PARENT_PARTS.keys()]
  for (const [side, bones] of Object.entries(retarget ?? {})) {
    checkChoice('A key of retarget', side, ['source', 'target'])
    for (const part in bones) checkChoice<string>(`A key of retarget.${side}`, part, parts)
  }
  const key = JSON.stringify(retarget, ['source', 'target', ...parts])
  const byRig = remember(cache, clip, () => new WeakMap<Rig, Map<string, Clip>>())
  const byMap = remember(byRig, rig, () => new Map<string, Clip>())
  return remember(byMap, key, () => convert(clip, from, rig, retarget))
}
