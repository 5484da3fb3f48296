import type { RapierCollider } from '@react-three/rapier'
import { Matrix4, Quaternion, Vector3, type Object3D } from 'three'
import { matrixWithin } from '../../three/modifiers/scene-matrices'
import type { BoneFrame } from '../bodies/bone-frame'
import { boneOf } from '../bodies/bone-of'
import { carriersOf } from '../bodies/contacts'
import type { Anatomy } from './anatomy'
import type { Simulation } from './simulation'

const UP = new Vector3(0, 1, 0)

/** Whether the belly faces up more than down, going by the trunk: the first body and any of the spine's. */
export function isFaceUp({ plans, joints }: Anatomy, frames: readonly BoneFrame[]): boolean {
  const heights = plans.map(({ part }, i) =>
    i === 0 || /spine|hest/.test(part ?? '')
      ? joints[i].front.clone().transformDirection(frames[i].matrix).y
      : 0,
  )
  return heights.reduce((a, b) => a + b) > 0
}

/** The turn about the vertical that lays one pose best over another, by least squares. */
function headingBetween(
  from: readonly BoneFrame[],
  to: readonly BoneFrame[],
  { bodies }: Simulation,
): number {
  const total = bodies.reduce((sum, { mass }) => sum + mass, 0)
  const [a, b] = [from, to].map((frames) => {
    const centers = frames.map(({ position, rotation }, i) =>
      bodies[i].center.clone().applyQuaternion(rotation).add(position),
    )
    const middle = centers.reduce(
      (sum, each, i) => sum.addScaledVector(each, bodies[i].mass / total),
      new Vector3(),
    )
    return centers.map((each) => each.sub(middle))
  })
  let [sine, cosine] = [0, 0]
  bodies.forEach(({ mass }, i) => {
    sine += mass * (a[i].z * b[i].x - a[i].x * b[i].z)
    cosine += mass * (a[i].x * b[i].x + a[i].z * b[i].z)
  })
  return Math.atan2(sine, cosine)
}

/** The height of the ground within `reach` below a point. Loose things and characters are not ground. */
function groundBelow({ physics, character }: Anatomy, point: Vector3, reach: number): number | undefined {
  const { world, rapier } = physics
  const { EXCLUDE_DYNAMIC, EXCLUDE_SENSORS } = rapier.QueryFilterFlags
  const carriers = carriersOf(physics, character.object)
  const isGround = (collider: RapierCollider): boolean =>
    !boneOf(collider) && !carriers.includes(collider.parent()!)
  const ray = new rapier.Ray(point, UP.clone().negate())
  const hit = world.castRay(
    ray,
    reach,
    true,
    EXCLUDE_DYNAMIC | EXCLUDE_SENSORS,
    undefined,
    undefined,
    undefined,
    isGround,
  )
  return hit ? point.y - hit.timeOfImpact : undefined
}

/** How far the lowest point of the bodies is above the character's origin at rest. It is 0 for most models. */
function soleHeight({ character, plans }: Anatomy, toWorld: Matrix4): number {
  const heights = plans.flatMap(({ bone, points }) => {
    const matrix = new Matrix4().fromArray(character.rig.restMatrix(bone)).premultiply(toWorld)
    return points.map((point) => point.clone().applyMatrix4(matrix).y - toWorld.elements[13])
  })
  const [low, high] = [Math.min(...heights), Math.max(...heights)]
  return low < -0.1 * (high - low) ? low : 0
}

/** The move in the world that takes the `animated` pose to where the ragdoll lies, on the ground that is there. */
export function moveToRagdoll(
  anatomy: Anatomy,
  simulation: Simulation,
  animated: readonly BoneFrame[],
  lying: { frames: readonly BoneFrame[]; size: number },
  toWorld: Matrix4,
): Matrix4 {
  const hips = lying.frames[0].position
  const turn = new Quaternion().setFromAxisAngle(UP, headingBetween(animated, lying.frames, simulation))
  const shift = hips.clone().sub(animated[0].position.clone().applyQuaternion(turn))
  const ground = groundBelow(anatomy, hips, lying.size)
  if (ground !== undefined) shift.y = ground - soleHeight(anatomy, toWorld) - toWorld.elements[13]
  return new Matrix4().compose(shift, turn, new Vector3(1, 1, 1))
}

/** Makes a move that is given in the world. The object's scale stays as it is, mirrored or not. */
export function moveInWorld(object: Object3D, move: Matrix4): void {
  const parent = object.parent ? matrixWithin(object.parent, null, new Matrix4()) : new Matrix4()
  const local = parent.clone().invert().multiply(move).multiply(parent)
  object.position.applyMatrix4(local)
  object.quaternion.premultiply(
    new Quaternion().setFromRotationMatrix(local.extractRotation(local)).normalize(),
  )
  object.updateMatrix()
}
