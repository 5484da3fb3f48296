import { SinewError } from '../errors'
import { remember } from '../remember'
import type { Rig } from '../rig/rig'
import { guessBones } from './guess-bones'
import { PARENT_PARTS, type HumanBone, type HumanBones } from './human-bones'
import { cosine, minus, plus, type Vector } from './vectors'

/** Bone indices by part. */
export type Humanoid = ReadonlyMap<HumanBone, number>

const cache = /* @__PURE__ */ new WeakMap<Rig, Humanoid>()

/** Like {@link humanoidOf}, with the parts in `given` laid over it, and not cached. */
export function mapHumanoid(rig: Rig, given?: HumanBones): Humanoid {
  const parts = new Map<HumanBone, number>()
  for (const part of PARENT_PARTS.keys()) {
    const bone = given?.[part] ?? rig.humanoid?.[part]
    if (bone === undefined) continue
    if (given && [...parts.values()].includes(rig.indexOf(bone))) {
      throw new SinewError('invalid-value', `Bone "${bone}" is mapped twice. Name another for ${part}.`)
    }
    parts.set(part, rig.indexOf(bone))
  }
  if (rig.humanoid) return parts
  guessBones(rig, parts)
  if (given || missingParts(parts).length) return parts

  // An animal's front legs are often named as arms. Its back gives it away, by lying across its legs.
  const at = (part: string): Vector => rig.restMatrix(parts.get(part as HumanBone)!).subarray(12)
  const [up, down] = ['UpperArm', 'Foot'].map((part) =>
    plus(minus(at(`left${part}`), at('leftUpperLeg')), minus(at(`right${part}`), at('rightUpperLeg'))),
  )
  if (cosine(up, down) > -0.5) {
    for (const part of parts.keys()) if (/Arm|Hand/.test(part)) parts.delete(part)
  }
  return parts
}

/**
 * Which of a rig's bones plays which part of a humanoid: the rig's own map if it has one, or else a guess from
 * its names and hierarchy. Partial or empty for other creatures.
 */
export function humanoidOf(rig: Rig): Humanoid {
  return remember(cache, rig, () => mapHumanoid(rig))
}

/** The parts that retargeting needs and `humanoid` lacks. */
export function missingParts(humanoid: Humanoid): HumanBone[] {
  return [...PARENT_PARTS.keys()].filter(
    (part) => /hips|head|Arm|Hand|Leg|Foot/.test(part) && !humanoid.has(part),
  )
}
