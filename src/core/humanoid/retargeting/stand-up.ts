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
  /** From a part to the mean of its children. */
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
    const lean = Math.acos(cosine(bone, UP)) / (part === 'neck' ? NECK_LEAN : BACK_LEAN)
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

    // The sole is flat in the frame where the ankle and the toes are lowest, under a knee that is above them.
    const ankle = (frame: Place[]): Vector => frame[boneOf(foot)].position
    const level = (frame: Place[]): number => 2 * ankle(frame)[1] + onwards(foot, frame)[1]
    const onFloor = (frame: Place[]): boolean => Math.abs(ankle(frame)[1] / leg - 0.1) < 0.15
    const standing = [...frames, saved].filter(
      (frame) => unit(minus(frame[boneOf(knee)].position, ankle(frame)))[1] > 0.4,
    )
    const moving = standing.filter((frame) => frame !== saved).sort((a, b) => level(a) - level(b))
    const flat = [moving[0], standing.at(-1)].find((frame) => frame && onFloor(frame)) ?? moving[0]
    if (!flat) return Infinity
    const heading = twist(NO_TURN, onwards(foot, flat), FORWARD, UP)
    for (const part of [foot, toes].filter((each) => boneOf(each) >= 0)) {
      turn(part, times(times(heading, flat[boneOf(part)].rotation), inverse(places[boneOf(part)].rotation)))
    }
    return ankle(flat)[1]
  })

  // Where the feet never come down near the floor, the ankles are given a usual height.
  const ankle = Math.min(...levels)
  const rise = (ankle > 0 && ankle < 0.25 * leg ? ankle : 0.1 * leg) - at('Foot')[1]
  for (const { position } of places) position[1] += rise
  return places
}
