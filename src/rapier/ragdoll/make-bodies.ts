import type { RapierRigidBody } from '@react-three/rapier'
import { Quaternion, Vector3 } from 'three'
import { noteBone } from '../bodies/bone-of'
import { boxOf, describeCollider } from '../bodies/collider-shape'
import { carriersOf, ignoreContacts } from '../bodies/contacts'
import type { BodyPlan } from '../bodies/plan-bodies'
import type { Anatomy } from './anatomy'
import type { BodyMotion } from './body-motion'
import { LimitedJoint } from './limited-joint'
import { within } from './placement'
import type { RagdollSettings } from './ragdoll-options'

/** A bone's rigid body, whose origin is the bone's. */
export interface Body {
  readonly rigidBody: RapierRigidBody
  readonly isLimp: boolean
  readonly mass: number
  /** The body's rotation is the bone's times `turn`; and the bone's is the body's times `turnBack`. */
  readonly turn: Quaternion
  readonly turnBack: Quaternion
  /** Its centre of mass, along the bone's axes. */
  readonly center: Vector3
  joint: LimitedJoint | undefined
}

/** The solver lets a joint part when a light or slender body hangs on a heavy one, so none is less than these shares. */
const LIGHTEST = 0.12
const SHORTEST = 0.15
/** Added to the world's, for the ragdoll and what it touches. */
const ITERATIONS = 8

function shareMass(plans: readonly BodyPlan[], sizes: Vector3[], total: number): number[] {
  const volumes = sizes.map(({ x, y, z }) => x * y * z)
  const shares = volumes.map((volume) => Math.max(LIGHTEST, volume / Math.max(...volumes) || 0))
  const sum = shares.reduce((a, b) => a + b)
  return plans.map(({ override }, i) => override.mass ?? (total * shares[i]) / sum)
}

/** Puts bodies and joints in the world, where the bones are and moving as they are. Those not in `limp` are kinematic. */
export function makeBodies(
  anatomy: Anatomy,
  limp: readonly number[],
  { frames, size }: BodyMotion,
  { mass: total, friction, collisionGroups }: RagdollSettings,
): Body[] {
  const { physics, character, plans, joints } = anatomy
  const { world, rapier } = physics
  const boxes = plans.map((plan, i) => boxOf(plan, frames[i].scale))
  const sizes = boxes.map((box) => box.getSize(new Vector3()))
  const masses = shareMass(plans, sizes, total)
  const centers = boxes.map((box) => box.getCenter(new Vector3()))
  const inertias = sizes.map((each, i) => (masses[i] * Math.max(each.length() / 2, SHORTEST * size) ** 2) / 3)
  const loadOf = (i: number, pivot: Vector3): number => {
    const center = centers[i].clone().applyQuaternion(frames[i].rotation).add(frames[i].position)
    const own = inertias[i] + masses[i] * center.distanceToSquared(pivot)
    return plans.reduce((sum, { parent }, child) => sum + (parent === i ? loadOf(child, pivot) : 0), own)
  }
  const bodies: Body[] = []

  plans.forEach((plan, i) => {
    const { position, rotation, scale, velocity, spin } = frames[i]
    const parent = bodies[plan.parent] as Body | undefined
    const isLimp = limp.includes(i)
    const turn = parent ? joints[i].middle.clone().invert().multiply(parent.turn) : new Quaternion()
    const turnBack = turn.clone().invert()
    const [center, mass, inertia] = [centers[i], masses[i], new Vector3().setScalar(inertias[i])]
    const moving = spin.clone().cross(center.clone().applyQuaternion(rotation)).add(velocity)
    const rigidBody = world.createRigidBody(
      (isLimp ? rapier.RigidBodyDesc.dynamic() : rapier.RigidBodyDesc.kinematicPositionBased())
        .setTranslation(position.x, position.y, position.z)
        .setRotation(rotation.clone().multiply(turn))
        .setLinvel(moving.x, moving.y, moving.z)
        .setAngvel(spin)

        .setAdditionalMassProperties(
          mass,
          center.clone().applyQuaternion(turnBack),
          inertia,
          new Quaternion(),
        )
        .setAdditionalSolverIterations(ITERATIONS)
        .setSoftCcdPrediction(size / 4),
    )
    const shape = describeCollider(rapier, plan, scale, turnBack).setDensity(0).setFriction(friction)
    if (collisionGroups !== undefined) shape.setCollisionGroups(collisionGroups)
    noteBone(world.createCollider(shape, rigidBody), character, plan)
    // Otherwise it has no mass until the next step, and an impulse before that is lost.
    rigidBody.recomputeMassPropertiesFromColliders()
    bodies.push({ rigidBody, isLimp, mass, turn, turnBack, center, joint: undefined })
    if (!parent || !isLimp) return

    const local = within(frames[i], frames[plan.parent])
    bodies[i].joint = new LimitedJoint(
      physics,
      joints[i],
      [parent.rigidBody, rigidBody],
      {
        anchor: local.position.applyQuaternion(parent.turnBack),
        toBody: turnBack,
        rotation: local.rotation,
      },
      { own: inertias[i], load: loadOf(i, position) },
    )
  })
  for (const carrier of carriersOf(physics, character.object))
    for (const { rigidBody } of bodies) ignoreContacts(physics, carrier, rigidBody)
  return bodies
}
