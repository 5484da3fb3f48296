import { fromStanding } from './ease-through'
import { STAND, type Motion, type Posture } from './posture'

/** Two breaths, while the weight shifts from foot to foot. */
export function idle(): Motion {
  const duration = 5
  const postureAt = (time: number): Posture => {
    const angle = (2 * Math.PI * time) / duration
    const [shift, breath] = [Math.sin(angle), Math.sin(2 * angle)]
    const arm = (side: number): number[] => {
      const [swing, spread, twist, elbow] = STAND.leftArm
      return [
        swing + 0.03 * side * Math.sin(angle - 0.6),
        spread + 0.015 * breath,
        twist,
        elbow + 0.04 * breath,
      ]
    }
    return {
      ...STAND,
      hips: [0.018 * shift, STAND.hips[1] - 0.003 * shift * shift, 0],
      pelvis: [0, 0.03 * shift, 0.028 * shift],
      chest: [-0.025 * breath, -0.02 * shift, -0.045 * shift],
      head: [-0.018 * Math.sin(2 * angle - 0.7), 0.09 * Math.sin(angle - 0.4), 0.03 * Math.sin(angle - 0.9)],
      leftArm: arm(1),
      rightArm: arm(-1),
    }
  }
  return { duration, rate: 12, postureAt }
}

/** The right hand rises, waves three times and drops. */
export function wave(): Motion {
  const duration = 2.4
  const postureAt = fromStanding(duration, {
    hips: [
      [0.5, 0.02, -0.01, 0],
      [1.8, 0.024, -0.01, 0],
    ],
    pelvis: [
      [0.5, 0, -0.04, 0.03],
      [1.8, 0, -0.04, 0.035],
    ],
    chest: [
      [0.5, -0.04, -0.06, -0.11],
      [1.8, -0.03, -0.06, -0.12],
    ],
    head: [
      [0.6, -0.05, -0.04, -0.12],
      [1.75, -0.03, -0.02, -0.15],
    ],
    rightArm: [
      [0.22, 0.35, 0.55, -0.45, 1.35],
      [0.48, 0.9, 1.22, -0.6, 1.5],
      [0.7, 0.9, 1.18, -0.6, 0.95],
      [0.92, 0.9, 1.26, -0.6, 1.52],
      [1.14, 0.9, 1.18, -0.6, 0.95],
      [1.36, 0.9, 1.26, -0.6, 1.52],
      [1.58, 0.9, 1.18, -0.6, 0.95],
      [1.8, 0.85, 1.15, -0.6, 1.45],
      [2.08, 0.3, 0.5, -0.3, 1.1],
    ],
    rightHand: [
      [0.35, 0, 0.2, 0],
      [0.54, -0.05, 0.2, -0.25],
      [0.76, -0.05, 0.2, 0.3],
      [0.98, -0.05, 0.2, -0.25],
      [1.2, -0.05, 0.2, 0.3],
      [1.42, -0.05, 0.2, -0.25],
      [1.64, -0.05, 0.2, 0.3],
      [1.88, 0, 0.2, -0.15],
    ],
  })
  return { duration, rate: 30, postureAt }
}

/** A step and a right cross. The spine does the turning, so it also works on a layer that leaves out the legs. */
export function punch(): Motion {
  const duration = 0.8
  const postureAt = fromStanding(duration, {
    hips: [
      [0.14, -0.025, -0.02, -0.01],
      [0.3, 0.015, -0.05, 0.11],
      [0.46, 0.01, -0.045, 0.1],
      [0.64, -0.02, -0.02, 0.01],
    ],
    leftFoot: [
      [0.06, 0.025, 0, 0, 0, 0.14],
      [0.16, 0.035, 0.05, 0.12, 0, 0.1],
      [0.26, 0.045, 0, 0.24, 0, 0.05],
      [0.54, 0.045, 0, 0.24, 0, 0.05],
      [0.66, 0.035, 0.04, 0.12, 0.1, 0.1],
      [0.77, 0.025, 0, 0, 0, 0.14],
    ],
    rightFoot: [
      [0.18, 0.025, 0, 0, 0, 0.14],
      [0.3, 0.025, 0, 0, 0.35, 0.14],
      [0.44, 0.025, 0, 0, 0.3, 0.14],
      [0.56, 0.025, 0, 0, 0, 0.14],
    ],
    pelvis: [
      [0.15, 0, -0.08, 0],
      [0.28, 0.04, 0.12, 0],
      [0.44, 0.04, 0.1, 0],
    ],
    chest: [
      [0.17, 0, -0.45, 0],
      [0.3, 0.14, 0.6, 0],
      [0.44, 0.12, 0.52, 0],
    ],
    head: [
      [0.17, 0.08, -0.08, 0],
      [0.32, 0.1, 0.08, 0],
    ],
    rightArm: [
      [0.18, -0.35, 0.45, 0.1, 2.1],
      [0.3, 1.66, 0.58, 0.5, 0.08],
      [0.42, 1.6, 0.52, 0.5, 0.2],
      [0.6, 0.35, 0.3, 0.25, 1.6],
    ],
    leftArm: [
      [0.17, 0.85, 0.25, 0.3, 1.6],
      [0.32, 0.05, 0.35, 0.25, 2.1],
      [0.52, 0.1, 0.3, 0.25, 1.8],
    ],
    rightHand: [
      [0.12, 1, 0, 0],
      [0.3, 1, 1, 0],
      [0.44, 1, 1, 0],
      [0.62, 0.9, 0.2, 0],
    ],
    leftHand: [
      [0.12, 1, 0.1, 0],
      [0.6, 1, 0.1, 0],
    ],
  })
  return { duration, rate: 40, markers: [{ name: 'hit', time: 0.3 }], postureAt }
}

/** A squat, a grab at the ground with the right hand, and a look at the prize. */
export function pickUp(): Motion {
  const duration = 1.8
  const postureAt = fromStanding(duration, {
    hips: [
      [0.55, 0, -0.37, -0.13],
      [0.72, 0, -0.37, -0.13],
      [1.25, 0, -0.014, 0],
    ],
    pelvis: [
      [0.55, 0.62, 0.08, 0],
      [0.72, 0.62, 0.08, 0],
      [1.3, 0, 0, 0],
    ],
    chest: [
      [0.58, 0.55, 0.3, 0.15],
      [0.74, 0.55, 0.3, 0.15],
      [1.35, -0.03, 0.04, 0],
    ],
    head: [
      [0.4, 0.6, -0.1, 0],
      [0.75, 0.68, -0.1, 0],
      [1.3, 0.22, -0.25, 0],
      [1.5, 0.18, -0.2, 0],
    ],
    rightArm: [
      [0.3, 0.75, 0.3, 0.1, 0.6],
      [0.58, 1.55, 0.42, 0.1, 0.12],
      [0.72, 1.55, 0.42, 0.1, 0.14],
      [1.25, 0.45, 0.22, 0.15, 1.55],
      [1.42, 0.42, 0.22, 0.15, 1.5],
    ],
    leftArm: [
      [0.55, -0.1, 0.5, 0.3, 0.9],
      [0.78, -0.1, 0.5, 0.3, 0.9],
      [1.35, -0.08, 0.26, 0.15, 0.35],
    ],
    rightHand: [
      [0.5, -0.05, 0.9, 0],
      [0.7, 0.8, 0.9, 0],
      [1.25, 0.8, -0.7, 0],
      [1.45, 0.8, -0.6, 0],
    ],
  })
  return { duration, rate: 30, markers: [{ name: 'grab', time: 0.65 }], postureAt }
}
