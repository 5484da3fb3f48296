import { Box3, Matrix4, Vector3 } from 'three'
import { restOrigin } from '../../core/constraints/facing'
import type { Triple } from '../../core/constraints/triple'
import { checkNumber, SinewError } from '../../core/errors'
import { PARENT_PARTS, type HumanBone } from '../../core/humanoid/human-bones'
import { humanoidOf, missingParts } from '../../core/humanoid/humanoid'
import { lineage } from '../../core/rig/hierarchy'
import type { Rig } from '../../core/rig/rig'
import { listNames } from '../../core/unknown-name'
import type { Model } from '../../three/model/model'
import type { BodyOptions, BodyOverride, BodyShape } from './body-options'
import { readVector } from './read-vector'
import { skinPoints } from './skin-points'

/** One body of a model, before there is any physics. Its lengths are in its bone's own space. */
export interface BodyPlan {
  readonly bone: number
  readonly part: HumanBone | undefined
  /** The body that it hangs from, which comes before it; or -1. */
  readonly parent: number
  /** Where the bone ends. */
  readonly tip: Vector3
  /** A capsule's two ends; or, with no radius, the corners of a hull. */
  readonly points: readonly Vector3[]
  readonly radius: number
  readonly override: BodyOverride
}

const USUAL_PARTS = /^(hips|spine|chest|head)$|Arm|Hand|Leg|Foot/

function humanoidBones(rig: Rig): number[] {
  const parts = humanoidOf(rig)
  const missing = missingParts(parts)
  if (missing.length > 0) {
    const cause = `"${rig.name}" is not a humanoid: it has no ${listNames(missing)}`
    throw new SinewError('unmapped-rig', `${cause}. List the bones that get bodies in \`bones\`.`)
  }
  const isUsual = (part: string): boolean =>
    USUAL_PARTS.test(part) || (part === 'upperChest' && !parts.has('chest'))
  return [...parts].filter(([part]) => isUsual(part)).map(([, bone]) => bone)
}

const partOf = (rig: Rig, bone: number): HumanBone | undefined =>
  [...humanoidOf(rig)].find(([, each]) => each === bone)?.[0]

/** The bones above one, nearest first. A humanoid's parts count too, since rigs for IK hang the feet from the root. */
function bonesAbove(rig: Rig, bone: number): number[] {
  const parts = humanoidOf(rig)
  const byPart: number[] = []
  for (let part = partOf(rig, bone); part; part = PARENT_PARTS.get(part)) byPart.push(parts.get(part) ?? -1)
  const byRig = lineage(rig, bone)
  const detached = byPart.filter(
    (each) => each >= 0 && !lineage(rig, each).includes(bone) && !byRig.includes(each),
  )
  return [...detached, ...byRig].filter((each) => each !== bone)
}

/** Towards the middle of the joints below it; for a last bone, across its skin or on from its parent. */
function tipOf(rig: Rig, bone: number, below: number[], skin: Vector3[]): Vector3 {
  const toBone = new Matrix4().fromArray(rig.restMatrix(bone)).invert()
  const origin = (each: number): Vector3 => new Vector3(...restOrigin(rig, each)).applyMatrix4(toBone)
  const middle = (bones: number[]): Vector3 =>
    bones.reduce((sum, each) => sum.addScaledVector(origin(each), 1 / bones.length), new Vector3())
  const choices = [
    middle(below),
    new Box3().setFromPoints(skin).getCenter(new Vector3()).multiplyScalar(2),
    middle([...rig.order].filter((each) => rig.parents[each] === bone)),
    origin(rig.parents[bone] < 0 ? bone : rig.parents[bone]).multiplyScalar(-0.5),
  ]
  return choices.find((tip) => tip.length() > 1e-6) ?? new Vector3(0, 0.1, 0)
}

function readShape(rig: Rig, bone: number, { radius, from, to }: BodyShape, tip: Vector3) {
  const scale = new Vector3().setFromMatrixScale(new Matrix4().fromArray(rig.restMatrix(bone)))
  const read = (end: Triple): Vector3 =>
    readVector(`An end of the shape of "${rig.names[bone]}"`, end).divide(scale)
  const start = read(from ?? [0, 0, 0])
  const end = to ? read(to) : from ? start : tip
  return {
    points: [start, end],
    radius: checkNumber(`The radius of "${rig.names[bone]}"`, radius, 1e-6) / scale.x,
  }
}

function readOverrides(rig: Rig, bones: number[], overrides: object): Map<number, BodyOverride> {
  const entries = Object.entries(overrides).map(([name, override]: [string, BodyOverride | undefined]) => {
    if (override?.mass !== undefined) checkNumber(`The mass of "${name}"`, override.mass, 1e-6)
    if (bones.includes(rig.indexOf(name))) return [rig.indexOf(name), override ?? {}] as const
    const names = listNames(bones.map((bone) => rig.names[bone]))
    throw new SinewError('invalid-value', `"${name}" has an override but no body. Override any of: ${names}.`)
  })
  return new Map(entries)
}

/** A body for each of the chosen bones, parents first. */
export function planBodies(model: Model, { bones: listed, overrides = {} }: BodyOptions): BodyPlan[] {
  const { rig } = model
  if (listed && !(Array.isArray(listed) && listed.length > 0))
    throw new SinewError('invalid-value', `\`bones\` is ${JSON.stringify(listed)}. List at least one bone.`)
  const chosen = new Set(listed?.map((bone: string | number) => rig.indexOf(bone)) ?? humanoidBones(rig))
  const above = new Map(
    [...chosen].map((bone) => [bone, bonesAbove(rig, bone).find((each) => chosen.has(each))]),
  )
  const treeFrom = (top: number | undefined): number[] =>
    [...rig.order]
      .filter((bone) => chosen.has(bone) && above.get(bone) === top)
      .flatMap((bone) => [bone, ...treeFrom(bone)])
  const bones = treeFrom(undefined)
  const skins = skinPoints(model, bones)
  const overridden = readOverrides(rig, bones, overrides)

  return bones.map((bone, i) => {
    const override = overridden.get(bone) ?? {}
    const tip = tipOf(
      rig,
      bone,
      bones.filter((each) => above.get(each) === bone),
      skins[i],
    )
    const bare = {
      points: [0.2, 0.8].map((share) => tip.clone().multiplyScalar(share)),
      radius: 0.2 * tip.length(),
    }
    const fitted = skins[i].length > 0 ? { points: skins[i], radius: 0 } : bare
    const shape = override.shape ? readShape(rig, bone, override.shape, tip) : fitted
    return { bone, part: partOf(rig, bone), parent: bones.indexOf(above.get(bone)!), tip, override, ...shape }
  })
}

/** The body that carries a bone: its own or the nearest above it, or else the first. */
export function bodyCarrying(rig: Rig, plans: readonly BodyPlan[], bone: number): number {
  for (; bone >= 0; bone = rig.parents[bone]) {
    const body = plans.findIndex((plan) => plan.bone === bone)
    if (body >= 0) return body
  }
  return 0
}
