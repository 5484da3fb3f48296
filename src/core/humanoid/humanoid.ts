import { deferred } from '../deferred'
import { SinewError } from '../errors'
import { remember } from '../remember'
import type { Hierarchy } from '../rig/hierarchy'
import { findLimbs } from './find-limbs'
import { guessBones } from './guess-bones'
import { PARENT_PARTS, type HumanBone, type HumanBones } from './human-bones'
import { placeBones, type Place } from './places'
import { referencePose } from './reference-pose'
import { spansOf } from './spans'
import { cosine, length } from './vectors'

/** Bone indices by part. */
export type Humanoid = ReadonlyMap<HumanBone, number>

const cache = /* @__PURE__ */ new WeakMap<Hierarchy, Humanoid>()

/**
 * An animal's front legs are often named as arms. Its back gives it away, by lying across its legs. A capture's
 * zero pose may do that too, so without a skin the back must also be long, or the pose that of a standing body.
 */
function isQuadruped(rig: Hierarchy, parts: Humanoid, places: Place[]): boolean {
  const { across, along, leg } = spansOf(parts, places)
  const [back, legs] = [along('UpperLeg', 'UpperArm'), along('UpperLeg', 'Foot')]
  const bend = cosine(back, legs)
  const stands =
    bend < 0.5 && length(legs) > 0.9 * leg && cosine(across('UpperLeg'), across('UpperArm')) > 0.9
  return bend > -0.5 && (rig.skinned[parts.get('head')!] || length(back) > leg || stands)
}

/** Like {@link humanoidOf}, with the parts in `given` laid over it, guessed from `bones` alone, and not cached. */
export function mapHumanoid(rig: Hierarchy, given?: HumanBones, bones = [...rig.order]): Humanoid {
  const known = new Map<HumanBone, number>()
  for (const part of PARENT_PARTS.keys()) {
    const bone = given?.[part] ?? rig.humanoid?.[part]
    if (bone === undefined) continue
    const index = rig.ownIndexOf(bone)
    if (given && [...known.values()].includes(index)) {
      throw new SinewError('invalid-value', `Bone "${bone}" is mapped twice. Name another for ${part}.`)
    }
    known.set(part, index)
  }
  if (rig.humanoid) return known

  const places = placeBones(rig, referencePose(rig).pose)
  let parts = guessBones(rig, new Map(known), bones)
  const limbs = missingParts(parts).length && findLimbs(rig, places, bones, parts)
  if (limbs) parts = guessBones(rig, new Map([...limbs, ...known]), bones)
  if (!given && !missingParts(parts).length && isQuadruped(rig, parts, places)) {
    for (const part of parts.keys()) if (/Arm|Hand/.test(part)) parts.delete(part)
  }
  return parts
}

/**
 * Which of a rig's bones plays which part of a humanoid: the rig's own map if it has one, or else a guess from
 * its names and its shape. Partial or empty for other creatures.
 */
export function humanoidOf(rig: Hierarchy): Humanoid {
  return remember(cache, rig, () => mapHumanoid(rig))
}

// Whatever brings this module into an app, such as a look or root motion, gets humanoid names at once too.
deferred.humanoidOf = humanoidOf

/** The parts that retargeting needs and `humanoid` lacks. */
export function missingParts(humanoid: Humanoid): HumanBone[] {
  return [...PARENT_PARTS.keys()].filter((part) => /hips|head|Arm|Leg|Foot/.test(part) && !humanoid.has(part))
}
