import type { Rig } from '../rig/rig'
import { SIDES, type HumanBone } from './human-bones'
import type { Humanoid } from './humanoid'
import { placeBones, type Place } from './places'
import { inverse, minus, NO_TURN, plus, swing, turned, twist, unit, UP, type Vector } from './vectors'

/** A humanoid measured at rest, in upright space. */
export interface Body {
  rig: Rig
  parts: Humanoid
  /** The place of the model's own axes. */
  root: Place
  rest: Place[]
  /** A part's position at rest. */
  at: (part: HumanBone) => Vector
  /** How far above the floor the feet are in a pose. */
  clearance: (placeOf: (bone: number) => Place) => number
  /** Whether the rest pose is a frame out of a stride, as some exporters leave it. */
  striding: boolean
  /** Whether the rest pose stands on the model's origin. In motion capture it seldom does. */
  standing: boolean
  /** How high the hips are above the floor. */
  height: number
}

/** The axis within about 20 degrees of `v`, if there is one: a body that leans a little is still upright. */
function nearestAxis(v: Vector): Vector {
  const axis = Array.from(unit(v), (c) => Math.trunc(c / 0.93))
  return axis.some(Boolean) ? axis : v
}

/** Measures a rig that has every required part. */
export function measureBody(rig: Rig, parts: Humanoid): Body {
  const root: Place = { position: [0, 0, 0], rotation: NO_TURN, scale: 1 }
  let rest = placeBones(rig, rig.rest, root)
  const at = (part: HumanBone): Vector => rest[parts.get(part)!].position
  const span = (from: HumanBone, to: HumanBone): Vector => minus(at(to), at(from))

  const up = nearestAxis(plus(span('leftFoot', 'head'), span('rightFoot', 'head')))
  const left = nearestAxis(span('rightUpperLeg', 'leftUpperLeg'))
  root.rotation = twist(swing(NO_TURN, up, UP), left, [1, 0, 0], UP)
  rest = placeBones(rig, rig.rest, root)

  const [thigh, shin] = [span('leftUpperLeg', 'leftLowerLeg'), span('leftLowerLeg', 'leftFoot')]
  const leg = Math.hypot(...thigh) + Math.hypot(...shin)
  const [, lift, step] = span('leftFoot', 'rightFoot')
  const striding = Math.hypot(lift, step) > 0.1 * leg

  const contacts = SIDES.flatMap((side) => {
    const foot = parts.get(`${side}Foot`)!
    const joints = [...rig.subtree(foot)].filter((bone) => rig.joints[bone] === rig.joints[foot])
    // Many rigs stop at the ball of the foot or at the ankle, but the toes are what would sink.
    const last = joints.at(-1)!
    const length = minus(rest[last].position, rest[foot].position)[2]
    const beyond = last === foot ? 0.2 * leg : last === parts.get(`${side}Toes`) ? 0.8 * length : 0
    return [...joints, last].map((bone, i) => ({
      bone,
      reach: turned(inverse(rest[bone].rotation), [0, 0, i < joints.length ? 0 : beyond]),
      height: rest[bone].position[1],
    }))
  })
  const lowest = Math.min(...contacts.map(({ height }) => height))
  const hips = at('hips')[1]
  const standing = !striding && Math.abs(lowest) < 0.3 * (hips - lowest)
  const clearance: Body['clearance'] = (placeOf) =>
    Math.min(
      ...contacts.map(({ bone, reach, height }) => {
        const { position, rotation } = placeOf(bone)
        // A stride says nothing of how high each joint stands, and may be in the air.
        return position[1] + turned(rotation, reach)[1] - (striding ? 0 : height)
      }),
    )
  const height = standing ? hips : hips - lowest + (striding ? 0 : leg + thigh[1] + shin[1])
  return { rig, parts, root, rest, at, clearance, striding, standing, height }
}
