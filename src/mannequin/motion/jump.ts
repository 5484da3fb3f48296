import { Sequence } from '../../core/curves/sequence'
import { fromStanding } from './ease-through'
import { STAND, type Motion, type Posture } from './posture'

const DURATION = 1.5
const TAKE_OFF = 0.4
const LAND = 0.95
const GRAVITY = 9.8
/** The hips' rise as the toes leave the ground, and as they meet it. */
const TIPTOE = 0.025

/** The hips' height. Between equal and opposite tangents a cubic is a parabola, so the flight is a free fall. */
function flight(): Sequence {
  const speed = (GRAVITY * (LAND - TAKE_OFF)) / 2
  const tangents = [0, 0, speed, -speed, 0, 0]
  return new Sequence({
    times: [0, 0.25, TAKE_OFF, LAND, 1.09, DURATION],
    values: [STAND.hips[1], -0.2, TIPTOE, TIPTOE, -0.19, STAND.hips[1]],
    interpolation: 'cubic',
    inTangents: tangents,
    outTangents: tangents,
  })
}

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
    hips: [
      [0.25, 0, 0, -0.07],
      [0.45, 0, 0, 0.04],
      [0.9, 0, 0, 0.03],
      [1.09, 0, 0, -0.06],
    ],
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
  const hipHeight = flight()
  const postureAt = (time: number): Posture => {
    const posture = grounded(time)
    const [height] = hipHeight.sample(time)
    const airborne = time > TAKE_OFF && time < LAND ? height - TIPTOE : 0
    const raise = ([outward, lift, ...rest]: readonly number[]): number[] => [
      outward,
      lift + airborne,
      ...rest,
    ]
    return {
      ...posture,
      hips: [0, height, posture.hips[2]],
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
