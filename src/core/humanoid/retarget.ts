import { BONE_PROPERTIES, type Clip } from '../clip'
import { checkChoice, SinewError } from '../errors'
import { BONE_FLOATS, type Rig } from '../rig/rig'
import { bake, type BoneChannel } from './bake'
import { measureBody, type Body } from './body'
import { PARENT_PARTS, type HumanBones } from './human-bones'
import { humanoidOf, mapHumanoid, missingParts } from './humanoid'
import { minus, type Vector } from './vectors'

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
 * Whether binding by name gives the same pose: every part has a namesake at the same offset from its parent.
 * Rest rotations don't matter, since the clip replaces them. In mid-stride the trunk's joints have shifted too.
 */
function sameSkeleton(from: Body, to: Body): boolean {
  const offset = ({ rig }: Body, bone: number): Vector => rig.rest.subarray(bone * BONE_FLOATS).subarray(0, 3)
  return [...from.parts].every(([part, bone]) => {
    const twin = to.rig.find(from.rig.names[bone])
    const loose = (from.striding || to.striding) && /hips|spine|UpperLeg|Shoulder/.test(part)
    const limit = (loose ? 0.4 : 1e-3) * Math.hypot(...offset(from, bone)) + 1e-6
    return twin >= 0 && Math.hypot(...minus(offset(from, bone), offset(to, twin))) <= limit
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
  const bodies = [measureBody(from, sourceParts), measureBody(to, targetParts)] as const
  if (!source && !target && sameSkeleton(...bodies)) return clip

  const kept = clip.channels.flatMap((channel) => {
    if (channel.target === undefined) return channel
    if (channel.property.startsWith('pose.')) return { ...channel, target: undefined }
    // Formats number their meshes, so one with the same name on another body is seldom the same part.
    if (/^(alpha$|material\.)/.test(channel.property)) return []
    const target = twin(channel.target)
    return target < 0 || BONE_PROPERTIES.includes(channel.property) ? [] : { ...channel, target }
  })
  const baked = bake(moves, clip.duration, ...bodies)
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
