import { localOf } from '../rig/hierarchy'
import type { Rig } from '../rig/rig'
import { PARENT_PARTS, type HumanBone } from './human-bones'
import { missingParts, type Humanoid } from './humanoid'
import { newPlace, placeBone, placeBones, type Place } from './places'
import { boundPose } from './retargeting/bound-pose'
import { matchRest, type Limbs } from './retargeting/pair-bones'
import { findStance } from './retargeting/stance'
import { minus, NO_TURN, times, type Vector } from './vectors'

/** A rig in VRM 1.0's T-pose, in upright space. */
export interface TPose {
  /** The place of the model's own axes. */
  root: Place
  /** Each bone's place. Positions are those that the saved offsets give. */
  places: Place[]
  /** Each bone's place as the rig stands by itself. */
  stance: Place[]
}

/** The way from one part to another in that pose: legs down, arms and fingers out, thumbs half way forwards. */
function along(from: string, to: string): Vector {
  const outwards = from.startsWith('left') ? 1 : -1
  if (/Foot/.test(from)) return [0, 1, 0]
  if (/Leg/.test(from)) return [0, -1, 0]
  if (/Index/.test(from) && /Little/.test(to)) return [0, 0, -1]
  return [outwards, 0, /Thumb/.test(from) ? 1 : 0]
}

/** The nearest part above `part` that a humanoid has. */
export function parentIn(parts: Humanoid, part: HumanBone): HumanBone | undefined {
  const parent = PARENT_PARTS.get(part)
  return !parent || parts.has(parent) ? parent : parentIn(parts, parent)
}

/**
 * Stands a rig in the T-pose, as retargeting from a VRM animation would. With `isAtRest` its rest pose is taken for
 * one, as a VRM's is. A rig that lacks limbs is taken to face +Z.
 */
export function tPoseOf(rig: Rig, parts: Humanoid, isAtRest: boolean): TPose {
  const found = missingParts(parts).length === 0 ? findStance(rig, parts, () => []) : undefined
  const root = found?.root ?? newPlace()
  const stance = isAtRest
    ? placeBones(rig, rig.rest, root)
    : (found?.rest ?? placeBones(rig, boundPose(rig).pose))
  const at = (part: string): Vector => stance[parts.get(part as HumanBone)!].position
  const own: Limbs = {
    parts,
    along: (from, to) => (parts.has(from as HumanBone) ? minus(at(to), at(from)) : [0, 0, 0]),
  }

  const matches = new Map<number | undefined, Vector>()
  for (const part of PARENT_PARTS.keys()) {
    if (!parts.has(part)) continue
    const inherited = matches.get(parts.get(parentIn(parts, part)!)) ?? NO_TURN
    matches.set(parts.get(part), isAtRest ? NO_TURN : matchRest({ parts, along }, own, part, inherited))
  }
  const places: Place[] = []
  for (const bone of rig.order) {
    const match = matches.get(bone)
    places[bone] = placeBone(newPlace(), places[rig.parents[bone]] ?? root, localOf(rig.rest, bone))
    if (match) places[bone].rotation.set(times(match, stance[bone].rotation))
  }
  return { root, places, stance }
}
