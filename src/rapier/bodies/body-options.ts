import type { Triple } from '../../core/constraints/triple'
import type { HumanBone } from '../../core/humanoid/human-bones'

/**
 * How far a joint turns: the least and the greatest angle in radians, from the T-pose of a humanoid and the rest pose
 * of any other rig. Both sides of a body take the same numbers.
 */
export interface JointLimits {
  /** Flexion: the spine, a thigh, an arm or a forearm forwards, a shin backwards, a hand down and a foot up. */
  bend?: readonly [number, number]
  /** Across that: a leg or a foot outwards, an arm down, a hand forwards and the spine to the left. */
  side?: readonly [number, number]
  /** About the bone's length. */
  twist?: readonly [number, number]
}

/** A capsule or a ball in place of the shape that the skin gives. */
export interface BodyShape {
  /** In the model's units. */
  radius: number
  /** One end, along the bone's axes and in the model's units. Default: at the bone. */
  from?: Triple
  /** The other end. Default: `from`, which makes a ball; with neither, the far end of the bone. */
  to?: Triple
}

/** What is different about one bone's body. */
export interface BodyOverride {
  /** In kilograms. Default: its share of the whole, by its volume. */
  mass?: number
  /** Default: the convex hull of the skin that the bone carries. */
  shape?: BodyShape
  /** Those of the joint that it hangs from. Default: a person's for a part of a humanoid, and else about 30 degrees. */
  limits?: JointLimits
}

/** Which bones get bodies, and what they are like. */
export interface BodyOptions<BoneName extends string = string> {
  /** The bones that get a body. Default: a humanoid's hips, spine, chest and head, and the three parts of each limb. */
  bones?: readonly (BoneName | HumanBone | number)[]
  /** Exceptions, by the bone's name or its part in a humanoid. */
  overrides?: { readonly [Name in BoneName | HumanBone]?: BodyOverride }
  /** What its colliders meet, as `interactionGroups` gives it. Default: everything. */
  collisionGroups?: number
}
