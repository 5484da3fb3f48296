import { Quaternion, Vector3 } from 'three'
import { facingOf } from '../../core/constraints/facing'
import { SinewError } from '../../core/errors'
import { humanoidOf, missingParts } from '../../core/humanoid/humanoid'
import { placeBones, type Place } from '../../core/humanoid/places'
import { remember } from '../../core/remember'
import type { Rig } from '../../core/rig/rig'
import type { Model } from '../../three/model/model'
import { tPoseOfModel } from '../../three/model/t-pose-of'
import type { JointLimits } from '../bodies/body-options'
import type { BodyPlan } from '../bodies/plan-bodies'

/** How a body hangs from its parent. */
export interface JointPlan {
  /** The bone's rotation relative to the parent body's bone, in the middle of its limits. */
  readonly middle: Quaternion
  /** Bend, side and twist: each axis in the bone's space, and how far it turns either way from the middle. */
  readonly axes: readonly { readonly axis: Vector3; readonly reach: number }[]
  /** The way that the belly faces, in the bone's space. */
  readonly front: Vector3
}

type Direction = [number, number, number]
/** For the left side of a T-pose that faces +Z: where the bone points, and where a bend and a side turn take it. */
type HumanJoint = Required<JointLimits> & { ways: [along: Direction, bend: Direction, side: Direction] }

const [OUT, UP, DOWN, FRONT, BACK]: Direction[] = [[1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]] // prettier-ignore

// prettier-ignore
const HUMAN_JOINTS: [RegExp, HumanJoint][] = [
  [/spine|hest/, { ways: [UP, FRONT, OUT], bend: [-0.3, 0.6], side: [-0.3, 0.3], twist: [-0.35, 0.35] }],
  [/neck|head/, { ways: [UP, FRONT, OUT], bend: [-0.6, 0.7], side: [-0.5, 0.5], twist: [-1, 1] }],
  [/UpperArm/, { ways: [OUT, FRONT, DOWN], bend: [-0.7, 1.7], side: [-0.75, 1.75], twist: [-1.1, 1.1] }],
  [/LowerArm/, { ways: [OUT, FRONT, DOWN], bend: [0, 2.4], side: [-0.05, 0.05], twist: [-0.5, 0.5] }],
  [/Hand/, { ways: [OUT, DOWN, FRONT], bend: [-0.8, 0.8], side: [-0.3, 0.3], twist: [-0.6, 0.6] }],
  [/UpperLeg/, { ways: [DOWN, FRONT, OUT], bend: [-0.35, 1.8], side: [-0.35, 0.7], twist: [-0.6, 0.6] }],
  [/LowerLeg/, { ways: [DOWN, BACK, OUT], bend: [0, 2.4], side: [-0.03, 0.03], twist: [-0.1, 0.1] }],
  [/Foot/, { ways: [FRONT, UP, OUT], bend: [-0.8, 0.4], side: [-0.3, 0.3], twist: [-0.3, 0.3] }],
]
const ANY_JOINT: Required<JointLimits> = { bend: [-0.6, 0.6], side: [-0.5, 0.5], twist: [-0.25, 0.25] }
const TURNS = ['bend', 'side', 'twist'] as const

const poses = new WeakMap<Rig, Place[]>()

const rotationOf = ({ rotation }: Place): Quaternion => new Quaternion().fromArray(rotation)

function checkRange(what: string, range: readonly [number, number]): readonly [number, number] {
  if (Array.isArray(range) && range[0] <= range[1] && range[0] >= -Math.PI && range[1] <= Math.PI)
    return range
  const way = 'Give the least and the greatest angle in radians, between -π and π'
  throw new SinewError('invalid-value', `${what} is ${JSON.stringify(range)}. ${way}.`)
}

/** A bone that is no part of a person bends towards the belly, or forwards if it points that way already. */
function guessWays(along: Vector3, belly: Vector3, forward: Vector3): Vector3[] {
  const towards = Math.abs(along.dot(belly)) < 0.7 ? belly : forward
  const bend = towards.clone().projectOnPlane(along).normalize()
  return [along, bend, along.clone().cross(bend)]
}

/** A joint for each body. A body with no parent has one too, which goes unused. */
export function planJoints(model: Model, bodies: readonly BodyPlan[]): JointPlan[] {
  const { rig } = model
  const parts = humanoidOf(rig)
  const isPerson = missingParts(parts).length === 0
  const places = remember(poses, rig, () =>
    isPerson ? tPoseOfModel(model, parts).places : placeBones(rig, rig.rest),
  )
  const facing = facingOf(rig)
  const belly = isPerson ? new Vector3(...FRONT) : new Vector3(...facing.up).negate()
  const forward = isPerson ? new Vector3(...UP) : new Vector3(...facing.forward)

  return bodies.map(({ bone, part, parent, tip, override }) => {
    const rotation = rotationOf(places[bone])
    const toBone = rotation.clone().invert()
    const mirror = Math.sign(places[bone].scale[0])
    const known = HUMAN_JOINTS.find(([pattern]) => isPerson && pattern.test(part ?? ''))?.[1]
    const hand = known && part!.startsWith('right') ? -1 : 1
    const [along, bend, side] =
      known?.ways.map(([x, y, z]) => new Vector3(x * hand, y, z)) ??
      guessWays(tip.clone().applyQuaternion(rotation).multiplyScalar(mirror).normalize(), belly, forward)
    const turnAxes = [
      along.clone().cross(bend),
      along.clone().cross(side),
      along.clone().multiplyScalar(hand),
    ]
    const middle = rotationOf(places[bodies[parent]?.bone ?? bone])
      .invert()
      .multiply(rotation)
    const axes = TURNS.map((turn, i) => {
      const range = override.limits?.[turn] ?? (known ?? ANY_JOINT)[turn]
      const [least, most] = checkRange(`The ${turn} of "${rig.names[bone]}"`, range)
      const axis = turnAxes[i].applyQuaternion(toBone)
      middle.multiply(new Quaternion().setFromAxisAngle(axis, (least + most) / 2))
      return { axis, reach: (most - least) / 2 }
    })
    return { middle, axes, front: belly.clone().applyQuaternion(toBone).multiplyScalar(mirror) }
  })
}
