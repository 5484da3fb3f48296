import { fromStanding, type Key } from './ease-through'
import { STAND, type Motion } from './posture'

/** Keys that hold a part still between two times. */
const held = (from: number, to: number, values: readonly number[]): Key[] => [
  [from, ...values],
  [to, ...values],
]

const GUARD = [0.45, 0.3, 0.3, 2]
const FIST = [1, 0.2, 0]

/** A quick, straight left. */
export function jab(): Motion {
  const duration = 0.55
  const postureAt = fromStanding(duration, {
    hips: held(0.15, 0.26, [0.01, -0.045, 0.06]),
    pelvis: held(0.14, 0.26, [0.06, -0.18, 0]),
    chest: [[0.05, 0.02, 0.1, 0], ...held(0.15, 0.23, [0.12, -0.45, 0])],
    head: held(0.15, 0.3, [0.1, -0.06, 0]),
    leftArm: [[0.07, 0.5, 0.35, 0.3, 1.9], ...held(0.15, 0.22, [1.66, 0.56, 0.5, 0.1]), [0.37, ...GUARD]],
    rightArm: held(0.12, 0.37, GUARD),
    leftHand: [[0.07, ...FIST], ...held(0.15, 0.23, [1, 1, 0]), [0.4, ...FIST]],
    rightHand: held(0.08, 0.4, FIST),
  })
  return { duration, rate: 40, markers: [{ name: 'hit', time: 0.15 }], postureAt }
}

/** A right that swings in from the side, as the right heel rises. */
export function hook(): Motion {
  const duration = 0.65
  const postureAt = fromStanding(duration, {
    hips: [[0.1, -0.03, -0.06, 0], ...held(0.23, 0.34, [0.03, -0.05, 0.08])],
    pelvis: [[0.09, 0.05, -0.2, 0], ...held(0.23, 0.34, [0.08, 0.3, 0])],
    chest: [[0.1, 0.05, -0.5, 0], ...held(0.26, 0.34, [0.16, 0.75, 0])],
    head: [
      [0.1, 0.1, -0.12, 0],
      [0.3, 0.12, 0.18, 0],
    ],
    rightArm: [
      [0.11, 0.3, 1.15, 0.2, 1.5],
      [0.22, 1.55, 1.1, 1.4, 0.6],
      [0.33, 1.6, 0.8, 1.4, 1.2],
      [0.48, ...GUARD],
    ],
    leftArm: held(0.1, 0.45, GUARD),
    leftHand: held(0.08, 0.48, FIST),
    rightHand: held(0.08, 0.48, FIST),
    rightFoot: [
      [0.1, ...STAND.rightFoot],
      ...held(0.23, 0.34, [0.025, 0, 0, 0.4, 0.14]),
      [0.5, ...STAND.rightFoot],
    ],
  })
  return { duration, rate: 40, markers: [{ name: 'hit', time: 0.225 }], postureAt }
}

/** The right knee rises, and the sole drives forwards at the height of the waist. */
export function kick(): Motion {
  const duration = 0.9
  const postureAt = fromStanding(duration, {
    hips: [[0.16, 0.07, -0.04, 0], ...held(0.3, 0.4, [0.07, -0.04, 0.1]), [0.66, 0.05, -0.04, 0.01]],
    pelvis: [[0.16, -0.05, 0, 0], ...held(0.3, 0.4, [-0.45, 0.25, 0]), [0.66, 0.05, 0, 0]],
    chest: [[0.16, 0.25, 0, 0], ...held(0.3, 0.42, [0.2, -0.4, 0])],
    head: held(0.2, 0.5, [0.12, 0, 0]),
    leftArm: held(0.15, 0.6, GUARD),
    rightArm: [[0.15, ...GUARD], ...held(0.3, 0.42, [-0.7, 0.55, 0.2, 0.7]), [0.64, 0.3, 0.3, 0.3, 1.5]],
    leftHand: held(0.1, 0.66, FIST),
    rightHand: held(0.1, 0.66, FIST),
    rightFoot: [
      [0.04, ...STAND.rightFoot],
      [0.19, 0, 0.38, 0.16, 0, 0.05],
      ...held(0.3, 0.39, [-0.07, 0.66, 0.92, -1.15, 0]),
      [0.54, 0, 0.32, 0.2, 0, 0.05],
      [0.725, ...STAND.rightFoot],
    ],
  })
  return { duration, rate: 40, markers: [{ name: 'hit', time: 0.3 }], postureAt }
}

/** A blow from the front throws the head and chest back. */
export function flinch(): Motion {
  const duration = 0.5
  const arm = [[0.11, 0.5, 0.55, 0.1, 1.1]]
  const postureAt = fromStanding(duration, {
    hips: [[0.12, 0, -0.045, -0.07]],
    pelvis: [[0.1, -0.08, 0.06, 0]],
    chest: [
      [0.08, -0.4, 0.2, 0.06],
      [0.3, 0.08, 0, 0],
    ],
    head: [
      [0.09, -0.7, 0.3, 0.1],
      [0.32, 0.14, 0, 0],
    ],
    leftArm: arm,
    rightArm: arm,
  })
  return { duration, rate: 30, postureAt }
}
