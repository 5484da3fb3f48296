import { BONE_PROPERTIES, type Clip } from '../clip'
import { checkChoice, SinewError } from '../errors'
import { BONE_FLOATS, type Rig } from '../rig/rig'
import { bake, type BoneChannel } from './bake'
import { measureBody } from './body'
import { PARENT_PARTS, type HumanBones } from './human-bones'
import { humanoidOf, mapHumanoid, missingParts, type Humanoid } from './humanoid'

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

/** Whether binding by name gives the very same pose: equal names, and equal offsets under an equal root. */
function sameSkeleton(from: Rig, to: Rig, parts: Humanoid): boolean {
  const near = (a: Float64Array, b: Float64Array): boolean =>
    a.every((value, i) => Math.abs(value - b[i]) <= 1e-3 * Math.hypot(...a) + 1e-6)
  const offset = (rig: Rig, bone: number): Float64Array =>
    rig.rest.subarray(bone * BONE_FLOATS).subarray(0, 3)
  const space = (rig: Rig, bone: number): Float64Array =>
    rig.parents[bone] < 0
      ? Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
      : rig.restMatrix(rig.parents[bone])
  return [...parts].every(([part, bone]) => {
    const twin = to.find(from.names[bone])
    const measure = part === 'hips' ? space : offset
    return twin >= 0 && near(measure(from, bone), measure(to, twin))
  })
}

function convert(clip: Clip, from: Rig, to: Rig, retarget?: true | BoneMap): Clip {
  const { source, target } = Object(retarget) as BoneMap
  const sourceParts = source ? mapHumanoid(from, source) : humanoidOf(from)
  const targetParts = target ? mapHumanoid(to, target) : humanoidOf(to)
  const twin = (bone: string | number): number => to.find(from.names[from.find(bone)] ?? bone)
  const moves = clip.channels
    .filter(({ target, property }) => target !== undefined && BONE_PROPERTIES.includes(property))
    .map((channel): BoneChannel => ({ ...channel, target: from.find(channel.target!) }))
    .filter(({ target }) => target >= 0)
  if (!moves.length) return clip

  const [sourceLacks, targetLacks] = [sourceParts, targetParts].map(missingParts)
  if (sourceLacks.length || targetLacks.length) {
    // A few names in common ("Head", "Spine") do not make a humanoid's clip fit another creature.
    const bound = moves.filter(({ target }) => twin(target) >= 0).length
    if (!retarget && bound > (sourceLacks.length ? 0 : moves.length / 2)) return clip
    const [side, { name }, lacks] = sourceLacks.length
      ? ['source', from, sourceLacks]
      : ['target', to, targetLacks]
    throw new SinewError(
      'unmapped-rig',
      `Clip "${clip.name}" can't be retargeted to "${to.name}": no bone of "${name}" was recognised as ${lacks.join(', ')}. ` +
        `Name them in retarget: { ${side}: { ${lacks[0]}: '...' } }, or bind by name with retarget: false.`,
    )
  }
  if (!source && !target && sameSkeleton(from, to, sourceParts)) return clip

  const kept = clip.channels.flatMap((channel) => {
    if (channel.target === undefined) return channel
    if (channel.property.startsWith('pose.')) return { ...channel, target: undefined }
    const target = twin(channel.target)
    return target < 0 || BONE_PROPERTIES.includes(channel.property) ? [] : { ...channel, target }
  })
  const baked = bake(moves, clip.duration, measureBody(from, sourceParts), measureBody(to, targetParts))
  return clip.with({ rig: to, channels: [...baked, ...kept] })
}

/**
 * The clip to play on `rig`: `clip` itself where binding by name is right, or else a copy retargeted from the
 * two rest poses, baked once. Throws `unmapped-rig`, listing the missing bones, when neither will do.
 */
export function clipFor(clip: Clip, rig: Rig, retarget?: boolean | BoneMap): Clip {
  if (!clip.rig || clip.rig === rig || retarget === false) return clip
  const parts = [...PARENT_PARTS.keys()]
  for (const [side, bones] of Object.entries(retarget ?? {})) {
    checkChoice('A key of retarget', side, ['source', 'target'])
    for (const part in bones) checkChoice<string>(`A key of retarget.${side}`, part, parts)
  }
  const key = JSON.stringify(retarget, ['source', 'target', ...parts])
  const byRig = cache.get(clip) ?? new WeakMap<Rig, Map<string, Clip>>()
  const byMap = byRig.get(rig) ?? new Map<string, Clip>()
  const result = byMap.get(key) ?? convert(clip, clip.rig, rig, retarget)
  cache.set(clip, byRig.set(rig, byMap.set(key, result)))
  return result
}
