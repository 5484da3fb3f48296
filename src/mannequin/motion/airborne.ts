// A jump in three clips, for a game whose physics does the lifting.
import { fromStanding } from './ease-through'
import { STAND, type Motion, type Posture } from './posture'

/** In the air, with the left knee leading. */
const ALOFT: Posture = {
  hips: [0, 0, 0],
  pelvis: [0.05, 0, 0],
  chest: [0.06, 0, 0],
  head: [0.08, 0, 0],
  leftArm: [0.15, 1, 0, 0.7],
  rightArm: [0.6, 0.95, 0, 0.8],
  leftHand: [0.1, 0.3, 0],
  rightHand: [0.1, 0.3, 0],
  leftFoot: [0.03, 0.17, 0.1, 0.35, 0.14],
  rightFoot: [0.03, 0.13, -0.2, 0.8, 0.14],
}

/** A quick crouch and a spring, which ends as {@link fall} starts. */
export function takeOff(): Motion {
  const duration = 0.4
  const leaves = 0.15
  const aloft = (part: keyof Posture): number[] => [duration, ...ALOFT[part]]
  const foot = [
    [0.08, ...STAND.leftFoot],
    [leaves, 0.025, 0, 0, 0.55, 0.14],
    [0.2, 0.025, 0.05, -0.02, 0.75, 0.14],
  ]
  const arm = [
    [0.07, -0.55, 0.3, 0.1, 0.5],
    [0.24, 1.2, 0.6, 0, 0.8],
  ]
  const postureAt = fromStanding(duration, {
    hips: [[0.075, 0, -0.11, -0.03], [0.17, 0, 0.02, 0.02], aloft('hips')],
    pelvis: [[0.075, 0.28, 0, 0], [0.2, 0, 0, 0], aloft('pelvis')],
    chest: [[0.08, 0.18, 0, 0], [0.24, -0.12, 0, 0], aloft('chest')],
    head: [[0.08, 0.1, 0, 0], [0.24, -0.12, 0, 0], aloft('head')],
    leftArm: [...arm, aloft('leftArm')],
    rightArm: [...arm, aloft('rightArm')],
    leftHand: [aloft('leftHand')],
    rightHand: [aloft('rightHand')],
    leftFoot: [...foot, aloft('leftFoot')],
    rightFoot: [...foot, aloft('rightFoot')],
  })
  return { duration, rate: 60, markers: [{ name: 'takeoff', time: leaves }], postureAt }
}

/** The arms and legs paddle a little, for as long as the fall lasts. */
export function fall(): Motion {
  const duration = 1
  const postureAt = (time: number): Posture => {
    const wave = Math.sin((2 * Math.PI * time) / duration)
    const sway = (part: keyof Posture, by: number[]): number[] =>
      ALOFT[part].map((value, i) => value + wave * (by[i] ?? 0))
    return {
      ...ALOFT,
      chest: sway('chest', [0, 0.06]),
      leftArm: sway('leftArm', [0.25, 0.12]),
      rightArm: sway('rightArm', [-0.25, 0.12]),
      leftFoot: sway('leftFoot', [0, -0.03, -0.06]),
      rightFoot: sway('rightFoot', [0, 0.02, 0.07]),
    }
  }
  return { duration, rate: 16, postureAt }
}

/** Starts as the feet meet the ground, and takes the weight in the knees. */
export function land(): Motion {
  const duration = 0.5
  const arm = [
    [0, 0.4, 0.85, 0, 0.7],
    [0.16, 0.55, 0.45, 0.15, 0.8],
  ]
  const postureAt = fromStanding(duration, {
    hips: [
      [0, 0, -0.04, 0],
      [0.13, 0, -0.2, -0.06],
    ],
    pelvis: [
      [0, 0.1, 0, 0],
      [0.13, 0.38, 0, 0],
    ],
    chest: [[0.16, 0.26, 0, 0]],
    head: [[0.19, 0.25, 0, 0]],
    leftArm: arm,
    rightArm: arm,
  })
  return { duration, rate: 40, postureAt }
}
