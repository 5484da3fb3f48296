import type { Rig } from '../../rig/rig'
import type { Humanoid } from '../humanoid'
import { newPlace, placeBones, type Place } from '../places'
import { spansOf, type Spans } from '../spans'
import {
  cosine,
  cross,
  FORWARD,
  inverse,
  isSameTurn,
  LEFT,
  length,
  minus,
  nearestAxis,
  NO_TURN,
  plus,
  swing,
  times,
  turned,
  twist,
  unit,
  UP,
  type Vector,
} from '../vectors'
import { boundPose } from './bound-pose'
import { standUp } from './stand-up'

/** A humanoid standing at ease, in upright space. */
export interface Stance {
  /** The place of the model's own axes. */
  root: Place
  rest: Place[]
  /** Whether it had to be worked out, because the rig's own pose is not one. */
  inferred: boolean
}

/** Poses spread evenly over a clip. For a target, which has none, the list is empty. */
export type Motion = (count: number) => Float64Array[]

/** Whether a pose stands straight, with both sides alike. A skin was bound on purpose, so it may stoop. */
export function isStance({ along, across, leg }: Spans, skinned: boolean): boolean {
  const even = (part: string): boolean => length(cross(across(part), unit(across('UpperLeg')))) <= 0.1 * leg
  return (
    length(along('rightFoot', 'rightUpperLeg')) >= (skinned ? 0.8 : 0.97) * leg &&
    cosine(along('Foot', 'UpperLeg'), along('UpperLeg', 'head')) > (skinned ? 0.5 : 0.96) &&
    even('Foot') &&
    (skinned || (even('UpperArm') && even('LowerArm') && !!nearestAxis(along('Foot', 'head'), 0.98)))
  )
}

/** The `likely` axis, unless the body stands along Y or Z instead: a capture may be turned without its zero pose. */
function findUp(likely: Vector, frames: Spans[]): Vector {
  const standing = (axis: Vector): Spans[] =>
    frames.filter(({ along }) => cosine(along('Foot', 'head'), axis) > 0.9)
  // A body that lies along Z is just above the floor, and one that swims has its feet far from it.
  const onZ = standing(FORWARD).filter(
    ({ at, leg }) => Math.abs(at('Foot')[2]) < 0.3 * leg && Math.abs(at('UpperLeg')[1] / leg - 0.22) > 0.19,
  )
  if (standing(likely).length) return likely
  return standing(UP).length ? UP : onZ.length > frames.length / 2 ? FORWARD : likely
}

/**
 * Finds how a rig stands and which way it faces. A skin's bind pose says both. Saved nodes may be any frame of
 * any clip, and a capture's zero pose need not be a body, so there the motion has a say.
 */
export function findStance(rig: Rig, parts: Humanoid, motion: Motion): Stance {
  const { pose } = boundPose(rig)
  const hips = parts.get('hips')!
  const skinned = rig.skinned[parts.get('head')!]
  // A model that is mirrored as a whole moves as the mirror image.
  const mirror = placeBones(rig, pose)[hips].scale[0] < 0 ? newPlace([1, 0, 0, 0], -1) : newPlace()
  const spaceOf = (up: Vector, left: Vector): Place =>
    newPlace(times(twist(swing(NO_TURN, up, UP), left, LEFT, UP), mirror.rotation), mirror.scale[0])
  const saved = placeBones(rig, pose, mirror)
  const own = spansOf(parts, saved)
  const [height, width] = [own.along('Foot', 'head'), own.across('UpperLeg')]
  const inferred = !isStance(own, skinned)

  const played = motion(skinned ? 2 : 8).map((each) => placeBones(rig, each, mirror))
  const frames = played.length ? played.map((places) => spansOf(parts, places)) : [own]
  const ownUp = nearestAxis(height, 0.93) ?? (inferred ? UP : height)
  const up = skinned ? ownUp : findUp(inferred ? UP : ownUp, frames)

  // A model faces along an axis of the node that holds it. Any other heading was saved from a clip.
  const holderOf = (places: Place[]): Vector => (places[rig.parents[hips]] ?? mirror).rotation
  const still = played.every((places) => isSameTurn(holderOf(places), holderOf(saved)))
  const holder = still ? holderOf(saved) : NO_TURN
  const axis = nearestAxis(turned(inverse(holder), width), 0.93)
  const ahead = played.length && frames.every(({ across }) => cosine(across('UpperLeg'), LEFT) > 0.9)
  const turnedAway = ahead && cosine(width, LEFT) < 0.4
  const left = skinned
    ? (nearestAxis(width, 0.93) ?? (still ? width : LEFT))
    : axis && !inferred && !turnedAway && up === ownUp
      ? turned(holder, axis)
      : LEFT

  const root = spaceOf(up, left)
  const place = (each: Float64Array): Place[] => placeBones(rig, each, root)
  const upright = place(pose)
  const rest = inferred
    ? standUp(rig, parts, upright, motion(48).map(place))
    : placeBones(rig, pose, spaceOf(ownUp, width))

  // Likewise it stands at the origin of that node, and hips that are far from there were saved on their way.
  const origin = (upright[rig.parents[hips]] ?? root).position
  const [across, , along] = minus(upright[hips].position, origin)
  const strayed = inferred || (played.length > 0 && Math.hypot(across, along) > 0.15 * own.leg)
  const [x, , z] = minus(strayed && !skinned ? origin : upright[hips].position, rest[hips].position)
  for (const { position } of rest) position.set(plus(position, [x, 0, z]))
  return { root, inferred, rest }
}
