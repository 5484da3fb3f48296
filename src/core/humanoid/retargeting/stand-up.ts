import { quat } from 'gl-matrix'
import type { Hierarchy } from '../../rig/hierarchy'
import { hangsFrom, SIDES, type HumanBone } from '../human-bones'
import type { Humanoid } from '../humanoid'
import { newPlace, type Place } from '../places'
import { spansOf } from '../spans'
import {
  cosine,
  FORWARD,
  inverse,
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

const DOWN: Vector = [0, -1, 0]
/** From an ankle to the ball of a foot that stands flat. */
const FLAT_FOOT: Vector = [0, -0.5, 0.85]
/** In radians: how far a bone of the back, and the neck, lean in a body that stands straight. */
const BACK_LEAN = 0.2
const NECK_LEAN = 0.45

/** Each bone at its mean turn from its parent, where a joint is near the middle of its range. */
function meanPose(rig: Hierarchy, frames: Place[][]): Place[] {
  const mean: Place[] = []
  for (const bone of rig.order) {
    const parent = rig.parents[bone]
    mean[bone] = newPlace(frames[0][bone].rotation, frames[0][bone].scale[0])
    mean[bone].position.set(frames[0][bone].position)
    if (parent < 0) continue
    const sum = [0, 0, 0, 0]
    for (const frame of frames) {
      const local = times(inverse(frame[parent].rotation), frame[bone].rotation)
      quat.add(sum, sum, quat.scale(local, local, quat.dot(sum, local) < 0 ? -1 : 1))
    }
    const { position, rotation } = frames[0][parent]
    const offset = turned(
      times(mean[parent].rotation, inverse(rotation)),
      minus(mean[bone].position, position),
    )
    mean[bone].position.set(plus(mean[parent].position, offset))
    mean[bone].rotation.set(times(mean[parent].rotation, quat.normalize(sum, sum)))
  }
  return mean
}

/**
 * The frame in which a sole is flat: where the ankle and the toes are lowest, under a knee that is above them. If
 * that is not on the floor and the saved pose is, then the saved pose.
 */
function findFlat(
  frames: Place[][],
  saved: Place[],
  leg: number,
  footIn: (frame: Place[]) => { ankle: Vector; shin: Vector; sole: Vector },
): Place[] | undefined {
  const upright = (poses: Place[][]): { frame: Place[]; ankle: number; level: number }[] =>
    poses.flatMap((frame) => {
      const { ankle, shin, sole } = footIn(frame)
      return unit(shin)[1] > 0.4 ? { frame, ankle: ankle[1], level: 2 * ankle[1] + sole[1] } : []
    })
  const lowest = upright(frames)
    .sort((a, b) => a.level - b.level)
    .slice(0, 1)
  const onFloor = [...lowest, ...upright([saved])].find(({ ankle }) => Math.abs(ankle / leg - 0.1) < 0.15)
  return (onFloor ?? lowest[0])?.frame
}

/**
 * Makes a T-pose for a rig that has none, from `played`, or from the `saved` pose where there is no clip. Bones give
 * their own directions. How each is rolled comes from the way that the elbows and knees bend, and the feet stand.
 */
export function standUp(rig: Hierarchy, parts: Humanoid, saved: Place[], played: Place[][]): Place[] {
  const frames = played.length ? played : [saved]
  const places = meanPose(rig, frames)
  const { along, across, at, leg } = spansOf(parts, places)
  const boneOf = (part: string): number => parts.get(part as HumanBone) ?? -1
  const turn = (part: string, q: Vector): void => {
    const pivot = Array.from(at(part))
    // A foot or a limb may hang outside the part that carries it.
    const carried = new Set<number>()
    for (const [each, top] of parts) {
      if (carried.has(top) || !hangsFrom(each, part as HumanBone)) continue
      for (const bone of rig.subtree(top)) carried.add(bone)
    }
    for (const bone of carried) {
      places[bone].position.set(plus(pivot, turned(q, minus(places[bone].position, pivot))))
      places[bone].rotation.set(times(q, places[bone].rotation))
    }
  }
  /** The sum of the ways from a part to its children. */
  const onwards = (part: string, pose = places): Vector =>
    pose
      .filter((_, bone) => rig.parents[bone] === boneOf(part))
      .reduce<Vector>(
        (sum, child) => plus(sum, minus(child.position, pose[boneOf(part)].position)),
        [0, 0, 0],
      )

  const trunk = ['spine', 'chest', 'upperChest', 'neck', 'head'].filter((part) => boneOf(part) >= 0)
  const back = along('UpperLeg', boneOf('neck') < 0 ? 'head' : 'neck')
  turn('hips', twist(swing(NO_TURN, back, UP), across('UpperLeg'), LEFT, UP))
  trunk.slice(0, -1).forEach((part, i) => {
    const bone = along(part, trunk[i + 1])
    const lean =
      (length(bone) && Math.acos(Math.min(1, cosine(bone, UP)))) / (part === 'neck' ? NECK_LEAN : BACK_LEAN)
    if (lean > 1) turn(part, quat.slerp([0, 0, 0, 0], swing(NO_TURN, bone, UP), NO_TURN, 1 / lean))
    if (!i) turn(part, twist(NO_TURN, across('UpperArm'), LEFT, UP))
  })
  // Nearly every rig has axes of the head pointing up and to the side.
  for (const axis of [UP, LEFT]) {
    const { rotation } = places[boneOf('head')]
    const nearest = nearestAxis(turned(inverse(rotation), axis), 0.8)
    if (nearest) turn('head', swing(NO_TURN, turned(rotation, nearest), axis))
  }

  const levels = SIDES.map((side, i) => {
    const outwards = [1 - 2 * i, 0, 0]
    const limb = ([upper, lower, end]: string[], direction: Vector, bendsTo: Vector): void => {
      const last = (): Vector => (boneOf(end) < 0 ? onwards(lower) : along(lower, end))
      const straight = swing(NO_TURN, along(upper, lower), direction)
      const bent = cosine(along(upper, lower), last()) < 0.985
      turn(upper, bent ? twist(straight, last(), bendsTo, direction) : straight)
      turn(lower, swing(NO_TURN, last(), direction))
    }
    const sided = (...names: string[]): string[] => names.map((name) => side + name)
    const [hand, foot, toes, knee] = sided('Hand', 'Foot', 'Toes', 'LowerLeg')
    limb(sided('UpperArm', 'LowerArm', 'Hand'), outwards, FORWARD)
    if (boneOf(hand) >= 0) turn(hand, swing(NO_TURN, onwards(hand), outwards))
    limb(sided('UpperLeg', 'LowerLeg', 'Foot'), DOWN, [0, 0, -1])

    const flat = findFlat(frames, saved, leg, (frame) => {
      const ankle = frame[boneOf(foot)].position
      return { ankle, shin: minus(frame[boneOf(knee)].position, ankle), sole: onwards(foot, frame) }
    })
    if (flat) {
      const heading = twist(NO_TURN, onwards(foot, flat), FORWARD, UP)
      for (const part of [foot, toes].filter((each) => boneOf(each) >= 0)) {
        turn(part, times(times(heading, flat[boneOf(part)].rotation), inverse(places[boneOf(part)].rotation)))
      }
    }
    // A sprinter or a swimmer may never put a heel down.
    const pointed = cosine(onwards(foot), DOWN) > 0.8
    if (pointed) turn(foot, swing(NO_TURN, onwards(foot), FLAT_FOOT))
    return flat && !pointed ? flat[boneOf(foot)].position[1] : Infinity
  })

  // Where the feet never come down near the floor, the ankles are given a usual height.
  const ankle = Math.min(...levels)
  const rise = (ankle > 0 && ankle < 0.25 * leg ? ankle : 0.1 * leg) - at('Foot')[1]
  for (const { position } of places) position[1] += rise
  return places
}
