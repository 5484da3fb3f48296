import type { Triple } from '../constraints/triple'
import type { HumanBone } from '../humanoid/human-bones'

/** How a joint swings. The names and the arithmetic are VRM's, and lengths are in the model's units. */
export interface SpringSettings {
  /** How hard it is drawn back to the animation. Default 1, or 100 on a model that is over 20 units across. */
  stiffness?: number
  /** The share of its speed that it loses in each step, from 0 to 1. Default 0.4. */
  dragForce?: number
  /** How hard gravity pulls it, in the units of `stiffness`. Default 0. */
  gravityPower?: number
  /** Which way, in world space. Default: down. */
  gravityDir?: Triple
  /** How far its tail keeps from colliders. Default 0. */
  hitRadius?: number
}

/** Bones that swing. Give `root` or `joints`. */
export interface SpringChain<Bone extends string = string> extends SpringSettings {
  /** This bone swings, and all below it. */
  root?: Bone | HumanBone | number
  /** Each lies below the one before, and may have settings of its own. The last only marks the end. */
  joints?: readonly (Bone | HumanBone | number | (SpringSettings & { bone: Bone | HumanBone | number }))[]
  /** A bone whose own movement does not swing the chain; or `'model'`, for the character's object. */
  center?: Bone | HumanBone | number | 'model'
  /** Indices into `colliders`. Default: all of them. */
  colliders?: readonly number[]
}

/** A shape that springs keep out of: a sphere; with `tail` a capsule; with `normal` a plane. */
export interface SpringCollider<Bone extends string = string> {
  /** The bone that it moves with. */
  bone: Bone | HumanBone | number
  /** Where it is, in the bone's space. Default: at the bone. */
  offset?: Triple
  /** In the model's units. Default 0. */
  radius?: number
  /** A capsule's other end, in the bone's space. */
  tail?: Triple
  /** The way that a plane faces, in the bone's space. */
  normal?: Triple
  /** Keeps springs inside the sphere or capsule instead. */
  inside?: boolean
}

/** Springs as a program or a file describes them. A chain that is only a bone is its `root`. */
export interface SpringOptions<Bone extends string = string> {
  /** What swings. Default: the model's own, with their colliders. */
  chains?: readonly (Bone | HumanBone | number | SpringChain<Bone>)[]
  /** What the chains keep out of. Without `chains`, they are added to the model's own. */
  colliders?: readonly SpringCollider<Bone>[]
}
