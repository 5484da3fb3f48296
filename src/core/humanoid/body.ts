import { BONE_FLOATS, type Rig } from '../rig/rig'
import type { HumanBone } from './human-bones'
import type { Humanoid } from './humanoid'
import { minus, NO_TURN, plus, swing, times, turned, twist, unit, UP, type Vector } from './vectors'

/** Where a bone is in upright space: the model's space, turned so that the body stands on Y and faces Z. */
export interface Place {
  position: Vector
  rotation: Vector
  scale: number
}

/** A humanoid measured at rest, in upright space. */
export interface Body {
  rig: Rig
  parts: Humanoid
  /** The place of the model's own axes. */
  root: Place
  rest: Place[]
  /** A part's position at rest. */
  at: (part: HumanBone) => Vector
  /** The joints of the feet, each with its height when it stands on the floor. */
  contacts: [bone: number, height: number][]
  /** Whether the rest pose stands on the model's origin. In motion capture it seldom does. */
  standing: boolean
  /** How high the hips are above the floor. */
  height: number
}

/**
 * Every bone's place for a pose of local transforms. Scales count as uniform and positive, so a model under a
 * stretched or mirrored root has its motion stretched or mirrored with it.
 */
export function placeBones(rig: Rig, pose: Float64Array, root: Place): Place[] {
  const places: Place[] = []
  for (const bone of rig.order) {
    const { position, rotation, scale } = places[rig.parents[bone]] ?? root
    const at = bone * BONE_FLOATS
    places[bone] = {
      position: plus(position, turned(rotation, [pose[at], pose[at + 1], pose[at + 2]]), scale),
      rotation: times(rotation, [pose[at + 3], pose[at + 4], pose[at + 5], pose[at + 6]]),
      scale: scale * (Math.abs(Math.cbrt(pose[at + 7] * pose[at + 8] * pose[at + 9])) || 1),
    }
  }
  return places
}

/** The axis within about 20 degrees of `v`, if there is one: a body that leans a little is still upright. */
function nearestAxis(v: Vector): Vector {
  const axis = Array.from(unit(v), (c) => Math.trunc(c / 0.93))
  return axis.some(Boolean) ? axis : v
}

export function measureBody(rig: Rig, parts: Humanoid): Body {
  const root: Place = { position: [0, 0, 0], rotation: NO_TURN, scale: 1 }
  let rest = placeBones(rig, rig.rest, root)
  const at = (part: HumanBone): Vector => rest[parts.get(part)!].position
  const span = (from: HumanBone, to: HumanBone): Vector => minus(at(to), at(from))

  const up = nearestAxis(plus(span('leftFoot', 'head'), span('rightFoot', 'head')))
  const left = nearestAxis(span('rightUpperLeg', 'leftUpperLeg'))
  root.rotation = twist(swing(NO_TURN, up, UP), left, [1, 0, 0], UP)
  rest = placeBones(rig, rig.rest, root)

  // One foot may rest in the air, so each joint takes the lower of its own height and its twin's.
  const feet = [parts.get('leftFoot')!, parts.get('rightFoot')!].map((foot) =>
    [...rig.subtree(foot)].filter((bone) => rig.joints[bone] === rig.joints[foot]),
  )
  const contacts: Body['contacts'] = feet.flatMap((foot) =>
    foot.map((bone, i): [number, number] => [
      bone,
      Math.min(...feet.map((each) => rest[each[i] ?? bone].position[1])),
    ]),
  )
  const lowest = Math.min(...contacts.map(([, height]) => height))
  const hips = at('hips')[1]
  const standing = Math.abs(lowest) < 0.3 * (hips - lowest)
  const [thigh, shin] = [span('leftUpperLeg', 'leftLowerLeg'), span('leftLowerLeg', 'leftFoot')]
  const splay = Math.hypot(...thigh) + Math.hypot(...shin) + thigh[1] + shin[1]
  return { rig, parts, root, rest, at, contacts, standing, height: standing ? hips : hips - lowest + splay }
}
