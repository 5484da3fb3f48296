import { BONE_PROPERTIES, type Clip } from '../../clip'
import { SinewError } from '../../errors'
import { warn } from '../../logger'
import type { Rig } from '../../rig/rig'
import { humanoidOf, mapHumanoid, missingParts, type Humanoid } from '../humanoid'
import { placeBones } from '../places'
import type { BoneMap } from '../retarget'
import { spansOf } from '../spans'
import { cosine, length } from '../vectors'
import { bake } from './bake'
import { measureBody } from './body'
import { spreadPoses, type BoneChannel } from './player'
import { sameSkeleton, twinOf } from './same-skeleton'
import type { Motion } from './stance'

/** The humanoid that the channels move, in a file that may have several. */
function findPerformer(rig: Rig, moves: readonly BoneChannel[], motion: Motion): Humanoid {
  const first = humanoidOf(rig)
  if (rig.humanoid) return first
  let bones = [...rig.order]
  for (let parts = first; !missingParts(parts).length;) {
    const own = new Set([...parts.values()].flatMap((bone) => [...rig.subtree(bone)]))
    if (moves.some(({ target }) => own.has(target))) return parts
    bones = bones.filter((bone) => !own.has(bone))
    parts = mapHumanoid(rig, undefined, bones)
  }
  // A bare skeleton that was saved bent double looks like an animal, until its clip stands up.
  const armed = hasLimbs(first) && !rig.skinned.includes(true) && mapHumanoid(rig, {})
  const standsUp = (parts: Humanoid, pose: Float64Array): boolean => {
    const { along, leg } = spansOf(parts, placeBones(rig, pose))
    const back = along('UpperLeg', 'UpperArm')
    return length(back) < leg && cosine(back, along('UpperLeg', 'Foot')) < -0.85
  }
  return armed && !missingParts(armed).length && motion(8).some((pose) => standsUp(armed, pose))
    ? armed
    : first
}

/** Whether enough of a rig's bones are named as limbs for its names to promise a body. */
const hasLimbs = (parts: Humanoid): boolean =>
  [...parts.keys()].filter((part) => /Arm|Leg/.test(part)).length > 3

export function convert(clip: Clip, from: Rig, to: Rig, retarget?: true | BoneMap): Clip {
  const { source, target } = Object(retarget) as BoneMap
  const twin = (bone: string | number): number =>
    from.find(bone) < 0 ? to.find(bone) : twinOf(from.find(bone), from, to)
  const moves = clip.channels
    .filter(({ target, property }) => target !== undefined && BONE_PROPERTIES.includes(property))
    .map((channel): BoneChannel => ({ ...channel, target: from.find(channel.target!) }))
    .filter(
      ({ target, property, sequence }) =>
        target >= 0 && sequence.size === (property === 'quaternion' ? 4 : 3),
    )
  if (!moves.length) return clip

  const motion: Motion = (count) => spreadPoses(from, moves, clip.duration, count)
  const sourceParts = source ? mapHumanoid(from, source) : findPerformer(from, moves, motion)
  const targetParts = target ? mapHumanoid(to, target) : humanoidOf(to)
  const same = !source && !target && sameSkeleton(from, to, sourceParts, moves)
  const [sourceLacks, targetLacks] = [sourceParts, targetParts].map(missingParts)
  if (sourceLacks.length || targetLacks.length) {
    // A few names in common ("Head", "Spine") do not make a humanoid's clip fit another creature.
    const bound = moves.filter(({ target }) => twin(target) >= 0).length
    const limbs = [sourceParts, targetParts].filter(hasLimbs).length
    const stranger = !same && limbs > 1 && !(sourceLacks.length && targetLacks.length)
    if (!retarget && !stranger && bound > (sourceLacks.length ? 0 : moves.length / 2)) {
      if (!same && hasLimbs(sourceParts)) {
        warn(
          `Clip "${clip.name}" is bound by name to "${to.name}", another body. If that is meant, set retarget: false.`,
        )
      }
      return clip
    }
    const [side, { name }, lacks] = sourceLacks.length
      ? ['source', from, sourceLacks]
      : ['target', to, targetLacks]
    throw new SinewError(
      'unmapped-rig',
      `Clip "${clip.name}" can't be retargeted to "${to.name}": no bone of "${name}" was recognised as ${lacks.join(', ')}. ` +
        `Name them in retarget: { ${side}: { ${lacks[0]}: '...' } }, or bind by name with retarget: false.`,
    )
  }
  if (same) return clip

  const kept = clip.channels.flatMap((channel) => {
    if (channel.target === undefined) return channel
    if (channel.property.startsWith('pose.')) return { ...channel, target: undefined }
    // Formats number their meshes, so one with the same name on another body is seldom the same part.
    if (/^(alpha$|material\.)/.test(channel.property)) return []
    const target = twin(channel.target)
    return target < 0 || BONE_PROPERTIES.includes(channel.property) ? [] : { ...channel, target }
  })
  const baked = bake(
    moves,
    clip.duration,
    measureBody(from, sourceParts, motion),
    measureBody(to, targetParts),
  )
  return clip.with({ rig: to, channels: [...baked, ...kept] })
}
