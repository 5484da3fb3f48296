import { mat3, vec3 } from 'gl-matrix'
import type { HumanBone } from '../humanoid/human-bones'
import { humanoidOf } from '../humanoid/humanoid'
import { cosine, minus, nearestAxis, plus, unit, UP, type Vector } from '../humanoid/vectors'
import type { Rig } from '../rig/rig'

export const restOrigin = (rig: Rig, bone: number): Vector => rig.restMatrix(bone).subarray(12, 15)

/** A model-space direction as a unit vector in a bone's own space at rest. */
export function intoBone(rig: Rig, bone: number, direction: Vector): Vector {
  const inverse = mat3.invert([], mat3.fromMat4([], rig.restMatrix(bone)))
  return unit(inverse ? vec3.transformMat3([0, 0, 0], direction, inverse) : direction)
}

/** Whether `bone` hangs, however far down, from `above`. */
export function isBelow({ parents }: Rig, bone: number, above: number): boolean {
  do bone = parents[bone]
  while (bone >= 0 && bone !== above)
  return bone >= 0
}

/** The axis within about 35 degrees of `v`, if there is one: a body in mid-stride still faces along an axis. */
const snap = (v: Vector): Vector => nearestAxis(v, 0.82) ?? unit(v)

/** Which way a rig faces at rest, in model space, going by its legs, arms or eyes. With none: +Z, with +Y up. */
export function facingOf(rig: Rig): { forward: Vector; up: Vector } {
  const parts = humanoidOf(rig)
  const span = (from: string, to: string): Vector => {
    const [a, b] = [from, to].map((part) => parts.get(part as HumanBone))
    return a === undefined || b === undefined ? [0, 0, 0] : minus(restOrigin(rig, b), restOrigin(rig, a))
  }
  const onBothSides = (from: string, to: string): Vector =>
    plus(span(`left${from}`, `left${to}`), span(`right${from}`, `right${to}`))
  const isSome = (v: Vector): boolean => vec3.length(v) > 0

  const up = snap([onBothSides('Foot', 'UpperLeg')].find(isSome) ?? UP)
  const lefts = ['UpperLeg', 'UpperArm', 'Eye'].map((part) => span(`right${part}`, `left${part}`))
  const forward = [...lefts, [1, 0, 0], [0, 0, 1]]
    .map((left) => snap(vec3.cross([0, 0, 0], snap(left), up)))
    .find(isSome)!
  // In a mirrored rig the sides have changed places, and the toes have not.
  const mirrored = cosine(onBothSides('Foot', 'Toes'), forward) < -0.3
  return { forward: mirrored ? minus([0, 0, 0], forward) : forward, up }
}
