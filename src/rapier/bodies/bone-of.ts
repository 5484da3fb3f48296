import type { RapierCollider } from '@react-three/rapier'
import type { HumanBone } from '../../core/humanoid/human-bones'
import type { Character } from '../../three/character/character'
import type { BodyPlan } from './plan-bodies'

/** The bone that a collider stands for. */
export interface BodyBone {
  /** Whose bone it is. */
  readonly character: Character
  /** Its name in the model. */
  readonly bone: string
  /** Its part in a humanoid, such as `head`, if it has one. */
  readonly humanBone: HumanBone | undefined
}

const colliderBones = /* @__PURE__ */ new WeakMap<RapierCollider, BodyBone>()

/** Has {@link boneOf} know a body's collider. */
export function noteBone(collider: RapierCollider, character: Character, plan: BodyPlan): BodyBone {
  const bone = { character, bone: character.rig.names[plan.bone], humanBone: plan.part }
  colliderBones.set(collider, bone)
  return bone
}

/**
 * Says which bone a hit box or a ragdoll's collider belongs to. Any other collider gives `undefined`.
 *
 * @example
 * const isHeadShot = boneOf(world.castRay(ray, 100, true)?.collider)?.humanBone === 'head'
 */
export function boneOf(collider: RapierCollider | null | undefined): BodyBone | undefined {
  return collider ? colliderBones.get(collider) : undefined
}
