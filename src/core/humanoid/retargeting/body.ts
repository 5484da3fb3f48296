import type { Rig } from '../../rig/rig'
import { SIDES } from '../human-bones'
import type { Humanoid } from '../humanoid'
import { placeBones, type Place } from '../places'
import { spansOf, type Spans } from '../spans'
import { findStance, type Motion, type Stance } from './stance'
import { inverse, minus, turned } from '../vectors'

/** A point that stands on the floor: `reach` from a bone in the bone's own axes, and `height` above the floor. */
export interface Contact {
  bone: number
  reach: Float64Array
  height: number
}

/** A humanoid measured standing, in upright space. */
export interface Body extends Stance, Spans {
  rig: Rig
  parts: Humanoid
  contacts: Contact[]
  /** The two bones whose middle carries the body's travel. */
  centre: [number, number]
  /** How high that middle is above the floor. */
  height: number
  /** The floor's level. */
  floor: number
  /** Whether clips have their floor there too. In motion capture they seldom do. */
  standing: boolean
}

/** Measures a rig that has every required part. */
export function measureBody(rig: Rig, parts: Humanoid, motion: Motion = () => []): Body {
  const stance = findStance(rig, parts, motion)
  const { rest } = stance
  const spans = spansOf(parts, rest)
  const { at, leg } = spans

  const feet = SIDES.flatMap((side) => {
    const foot = parts.get(`${side}Foot`)!
    const joints = [...rig.subtree(foot)].filter((bone) => rig.joints[bone] === rig.joints[foot])
    // Many rigs stop at the ball of the foot or at the ankle, but the toes are what would sink.
    const last = joints.at(-1)!
    const length = minus(rest[last].position, rest[foot].position)[2]
    const beyond = last === foot ? 0.2 * leg : last === parts.get(`${side}Toes`) ? 0.8 * length : 0
    return [...joints, last].map((bone, i) => ({
      bone,
      reach: Float64Array.from(turned(inverse(rest[bone].rotation), [0, 0, i < joints.length ? 0 : beyond])),
    }))
  })
  const lowestOf = (places: Place[]): number => Math.min(...feet.map(({ bone }) => places[bone].position[1]))
  const stands = (): boolean => Math.abs(lowestOf(rest)) < 0.3 * (at('UpperLeg')[1] - lowestOf(rest))
  // A BVH file's end points are named ENDSITE. There even a zero pose that stands says nothing of the floor.
  const capture = rig.find('ENDSITE') >= 0
  const raiseTo = (level: number): void => {
    const rise = level - lowestOf(rest)
    for (const { position } of rest) position[1] += rise
  }
  const isSole = (level: number): boolean =>
    level > -0.03 * leg && level < (feet.length > 4 ? 0.09 : 0.2) * leg
  if (!stance.inferred && rig.skinned[parts.get('head')!]) {
    // A skin may be bound with its hips at the origin, and then be stood on the floor by its nodes.
    if (!stands()) raiseTo(lowestOf(placeBones(rig, rig.rest, stance.root)))
  } else if (!stance.inferred && !capture && !isSole(lowestOf(rest))) {
    // Nodes may be saved above or below the floor that the clip stands on.
    const level = Math.min(...motion(16).map((pose) => lowestOf(placeBones(rig, pose, stance.root))))
    if (isSole(level)) raiseTo(level)
  }
  const floor = stands() ? 0 : lowestOf(rest)

  // Some rigs branch from a bone far below the pelvis.
  const low = at('hips')[1] - floor < 0.75 * (at('UpperLeg')[1] - floor)
  const centre = SIDES.map((side) => parts.get(low ? `${side}UpperLeg` : 'hips')!) as Body['centre']
  return {
    ...stance,
    ...spans,
    rig,
    parts,
    contacts: feet.map((foot) => ({ ...foot, height: rest[foot.bone].position[1] - floor })),
    centre,
    height: rest[centre[0]].position[1] - floor,
    floor,
    standing: stands() && !capture,
  }
}
