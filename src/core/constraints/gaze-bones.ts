import { vec3 } from 'gl-matrix'
import { checkNumber, SinewError } from '../errors'
import type { HumanBone } from '../humanoid/human-bones'
import { humanoidOf } from '../humanoid/humanoid'
import { cosine, plus, unit, type Vector } from '../humanoid/vectors'
import type { Rig } from '../rig/rig'
import { facingOf, intoBone, isBelow } from './facing'

/** Which bones take part in a look. */
export interface GazeShape<BoneName extends string = string> {
  /** The bone that ends up facing the target. Default: a humanoid's head. */
  bone?: BoneName | HumanBone | number
  /**
   * The part of the turn that each bone above `bone` takes; `bone` takes the rest. Default: for a humanoid's
   * head: 0.3 over the spine and 0.25 on the neck. `{}` turns `bone` alone.
   */
  spread?: { readonly [Name in BoneName | HumanBone]?: number }
  /** Bones below `bone` that each aim at the target as well. Default: a humanoid's eyes. */
  eyes?: readonly (BoneName | HumanBone | number)[]
  /** The axis of `bone` that is to point at the target. Default: the one that points ahead of the body at rest. */
  forward?: readonly [x: number, y: number, z: number]
}

/** A bone, with its own forward and up axes. */
export interface Looker {
  readonly bone: number
  readonly axes: Float64Array
}

export interface Share {
  readonly bone: number
  readonly weight: number
}

const partsOf = (rig: Rig, ...names: HumanBone[]): number[] =>
  names.flatMap((name) => humanoidOf(rig).get(name) ?? [])

function toLooker(rig: Rig, bone: number, given?: Vector): Looker {
  const facing = facingOf(rig)
  const forward = given ? unit(given) : intoBone(rig, bone, facing.forward)
  if (!(vec3.length(forward) > 0.5))
    throw new SinewError(
      'invalid-value',
      `forward is [${String(given)}]. Give a direction, such as [0, 0, 1].`,
    )
  const ups = [facing.up, facing.forward].map((axis) => intoBone(rig, bone, axis))
  const up = ups.find((axis) => Math.abs(cosine(axis, forward)) < 0.9) ?? ups[0]
  return { bone, axes: Float64Array.of(...forward, ...unit(plus(up, forward, -cosine(up, forward)))) }
}

function humanSpread(rig: Rig, head: number): Share[] {
  if (!partsOf(rig, 'head').includes(head)) return []
  // A back that carries legs must stay put, or the feet would slide. An animal has no arms, and legs at both ends.
  const legs = partsOf(rig, 'leftUpperLeg', 'rightUpperLeg')
  const back = partsOf(rig, 'leftUpperArm').length > 0 ? partsOf(rig, 'spine', 'chest', 'upperChest') : []
  const free = back.filter((bone) => !legs.some((leg) => isBelow(rig, leg, bone)))
  return [
    ...free.map((bone) => ({ bone, weight: 0.3 / free.length })),
    ...partsOf(rig, 'neck').map((bone) => ({ bone, weight: 0.25 })),
  ].filter(({ bone }) => isBelow(rig, head, bone))
}

/** Resolves and checks a look's bones. The spread comes from the top down. */
export function findGazeBones(rig: Rig, shape: GazeShape): { head: Looker; spread: Share[]; eyes: Looker[] } {
  const named = shape.bone ?? partsOf(rig, 'head').at(0)
  if (named === undefined)
    throw new SinewError(
      'unmapped-rig',
      `No bone of "${rig.name}" is known as its head. Name one with \`bone\`.`,
    )
  const head = rig.indexOf(named)
  const misplaced = (bone: number, option: string, where: string): SinewError =>
    new SinewError(
      'invalid-value',
      `"${rig.names[bone]}" is in \`${option}\`. Name only bones ${where} "${rig.names[head]}".`,
    )

  const given = shape.spread && Object.entries(shape.spread)
  const spread =
    given?.map(([name, share = 0]) => ({
      bone: rig.indexOf(name),
      weight: checkNumber(`The share of "${name}"`, share, 0),
    })) ?? humanSpread(rig, head)
  const total = spread.reduce((sum, { weight }) => sum + weight, 0)
  if (total > 1 + 1e-6)
    throw new SinewError(
      'invalid-value',
      `The shares in \`spread\` add up to ${total}. Keep them to 1 or less.`,
    )
  const above = spread.filter(({ bone }) => bone !== head)
  for (const { bone } of above) if (!isBelow(rig, head, bone)) throw misplaced(bone, 'spread', 'above')

  const eyes =
    shape.eyes?.map((name) => rig.indexOf(name)) ??
    (partsOf(rig, 'head').includes(head)
      ? partsOf(rig, 'leftEye', 'rightEye').filter((eye) => isBelow(rig, eye, head))
      : [])
  for (const eye of eyes) if (!isBelow(rig, eye, head)) throw misplaced(eye, 'eyes', 'below')
  return {
    head: toLooker(rig, head, shape.forward),
    spread: above.sort((a, b) => (isBelow(rig, a.bone, b.bone) ? 1 : -1)),
    eyes: eyes.map((eye) => toLooker(rig, eye)),
  }
}
