import { fromStanding } from './ease-through'
import type { Motion, Posture } from './posture'

const DURATION = 1.5
const TAKE_OFF = 0.4
const LAND = 0.95
const GRAVITY = 9.8

/** A jump on the spot: crouch, spring, tuck, land. */
export function jump(): Motion {
  // Heights are measured from the arc of the flight, which is added afterwards.
  const foot = [
    [0.3, 0.025, 0, 0, 0, 0.14],
    [TAKE_OFF, 0.025, 0, 0, 0.7, 0.14],
    [0.47, 0.025, 0.01, -0.01, 0.85, 0.14],
    [0.68, 0.05, 0.17, -0.07, 0.6, 0.14],
    [0.89, 0.025, 0.005, 0, 0.55, 0.14],
    [LAND, 0.025, 0, 0, 0.45, 0.14],
    [1.02, 0.025, 0, 0, 0, 0.14],
  ]
  const arm = [
    [0.24, -0.85, 0.3, 0.1, 0.35],
    [0.44, 1.5, 0.6, -0.1, 0.7],
    [0.66, 2.3, 0.85, -0.2, 0.4],
    [0.92, 1.1, 0.95, -0.1, 0.45],
    [1.1, 0.55, 0.4, 0.15, 0.75],
  ]
  const hand = [
    [0.24, 0.7, 0.1, 0],
    [0.55, 0, 0.3, 0],
    [1, 0.1, 0.3, 0],
  ]
  const grounded = fromStanding(DURATION, {
    pelvis: [
      [0.25, 0.42, 0, 0],
      [0.44, 0, 0, 0],
      [0.9, 0.08, 0, 0],
      [1.09, 0.36, 0, 0],
    ],
    chest: [
      [0.25, 0.25, 0, 0],
      [0.5, -0.18, 0, 0],
      [0.9, 0, 0, 0],
      [1.12, 0.24, 0, 0],
    ],
    head: [
      [0.24, 0.2, 0, 0],
      [0.5, -0.2, 0, 0],
      [0.9, 0.05, 0, 0],
      [1.15, 0.25, 0, 0],
    ],
    leftArm: arm,
    rightArm: arm,
    leftHand: hand,
    rightHand: hand,
    leftFoot: foot,
    rightFoot: foot,
  })
  const hips = fromStanding(DURATION, {
    hips: [
      [0.26, 0, -0.2, -0.07],
      [0.54, 0, 0.25, 0.05],
      [0.83, 0, 0.23, 0.03],
      [1.09, 0, -0.19, -0.06],
    ],
  })
  const postureAt = (time: number): Posture => {
    const posture = grounded(time)
    const height = Math.max(0, (GRAVITY / 2) * (time - TAKE_OFF) * (LAND - time))
    const raise = ([x, y, ...rest]: readonly number[]): number[] => [x, y + height, ...rest]
    const [x, y, z] = hips(time).hips
    return {
      ...posture,
      hips: raise([x, Math.min(y, 0.025), z]),
      leftFoot: raise(posture.leftFoot),
      rightFoot: raise(posture.rightFoot),
    }
  }
  const markers = [
    { name: 'takeoff', time: TAKE_OFF },
    { name: 'land', time: LAND },
  ]
  return { duration: DURATION, rate: 60, markers, postureAt }
}
