/**
 * A whole-body pose in an animator's terms, in metres and radians. Limbs are described as the left one, and
 * reflected for the right. Turns are pitch (forwards), yaw (to the left) and roll (to the right).
 */
export interface Posture {
  /** The hips' shift from rest: left, up, forward. */
  hips: readonly number[]
  pelvis: readonly number[]
  /** The turn from the pelvis, shared along the spine. */
  chest: readonly number[]
  /** The turn in model space, so the gaze stays steady whatever the body does. */
  head: readonly number[]
  /** From hanging: forward swing, outward spread, inward twist, and the elbow's bend. */
  leftArm: readonly number[]
  rightArm: readonly number[]
  /** Grip (1 is a fist), inward roll, and tilt towards the little finger. */
  leftHand: readonly number[]
  rightHand: readonly number[]
  /** Outward, up, forward, pitch (the heel's rise; negative lifts the toes) and outward yaw. */
  leftFoot: readonly number[]
  rightFoot: readonly number[]
}

/** At ease. The standing clips start and end near this, so they fade into each other cleanly. */
export const STAND: Posture = {
  hips: [0, -0.003, 0],
  pelvis: [0, 0, 0],
  chest: [0, 0, 0],
  head: [0, 0, 0],
  leftArm: [-0.04, 0.27, 0.15, 0.28],
  rightArm: [-0.04, 0.27, 0.15, 0.28],
  leftHand: [0.25, 0.15, 0],
  rightHand: [0.25, 0.15, 0],
  leftFoot: [0.025, 0, 0, 0, 0.14],
  rightFoot: [0.025, 0, 0, 0, 0.14],
}

/** A clip before it is sampled. */
export interface Motion {
  duration: number
  /** Keys a second. */
  rate: number
  markers?: readonly { name: string; time: number }[]
  postureAt: (time: number) => Posture
}
