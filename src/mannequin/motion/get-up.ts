// Both start lying with the hips over the origin, and end standing there.
import { MathUtils } from 'three'
import { restPosition } from '../skeleton'
import { easeThrough, fromStanding, type Key } from './ease-through'
import { STAND, type Motion, type Posture } from './posture'

const DURATION = 1.8
/** In metres: from the hips to the spine's middle and on to the shoulders; the upper arm; and on to the knuckles. */
const [LOWER_BACK, UPPER_BACK, UPPER_ARM, FOREARM] = [0.18, 0.18, 0.23, 0.335]
const SPREAD = 0.2
/** The height of a fist's middle when it rests on the ground. */
const KNUCKLES = 0.043

/** The arm that puts a fist on the ground, `forward` of the origin, or as near as it reaches. */
function prop({ hips, pelvis: [pelvis], chest: [chest] }: Posture, forward: number): number[] {
  const [lower, upper] = [pelvis + chest / 6, pelvis + (5 * chest) / 6]
  const down = restPosition('Hips').y + hips[1] + LOWER_BACK * Math.cos(lower) + UPPER_BACK * Math.cos(upper)
  const ahead = forward - hips[2] - LOWER_BACK * Math.sin(lower) - UPPER_BACK * Math.sin(upper)
  const span = Math.hypot(down - KNUCKLES, ahead) / Math.cos(SPREAD)
  const cos = (span ** 2 - UPPER_ARM ** 2 - FOREARM ** 2) / (2 * UPPER_ARM * FOREARM)
  const elbow = Math.acos(MathUtils.clamp(cos, -0.85, 0.99))
  const back = Math.atan2(FOREARM * Math.sin(elbow), UPPER_ARM + FOREARM * Math.cos(elbow))
  return [Math.atan2(ahead, down - KNUCKLES) + pelvis + chest - back, SPREAD, 0, elbow]
}

/** `props` are keys of how much the fists are on the ground, from 0 to 1, and how far forward. */
function getUp(parts: Parameters<typeof fromStanding>[1], props: readonly Key[]): Motion {
  const fist = [
    [0, 0.9, 0.2, 0],
    [1.2, 0.9, 0.2, 0],
  ]
  const free = fromStanding(DURATION, { ...parts, rightArm: parts.leftArm, leftHand: fist, rightHand: fist })
  const propAt = easeThrough(props)
  const postureAt = (time: number): Posture => {
    const posture = free(time)
    const [weight, forward] = propAt(time)
    const arm = prop(posture, forward).map((angle, i) => MathUtils.lerp(posture.leftArm[i], angle, weight))
    return { ...posture, leftArm: arm, rightArm: arm }
  }
  return { duration: DURATION, rate: 30, postureAt }
}

/** Face up, with the feet towards +Z: sits up, tucks a foot under, and rises. */
export function getUpBack(): Motion {
  const lying = [0, 0.05, 0.012, 0.815, -1.1, 0.14]
  const drawnIn = [0.05, 0, 0.34, 0, 0.14]
  return getUp(
    {
      hips: [
        [0, 0, -0.69, 0],
        [0.5, 0, -0.68, 0],
        [0.85, 0, -0.56, -0.04],
        [1.15, 0, -0.38, -0.04],
        [1.55, 0, -0.05, 0.01],
      ],
      pelvis: [
        [0, -1.52, 0, 0],
        [0.5, -0.7, 0, 0],
        [0.85, -0.1, 0, 0],
        [1.15, 0.55, 0, 0],
        [1.6, 0.06, 0, 0],
      ],
      chest: [
        [0, 0.05, 0, 0],
        [0.4, 0.6, 0, 0],
        [0.85, 0.6, 0, 0],
        [1.2, 0.4, 0, 0],
      ],
      head: [
        [0, -1.25, 0, 0],
        [0.4, 0.1, 0, 0],
        [1.15, 0.4, 0, 0],
      ],
      leftArm: [
        [0, -0.12, 0.4, 0, 0.1],
        [0.25, 0.2, 0.5, 0, 1],
        [0.8, 0, 0.4, 0, 0.4],
        [1.2, 1.1, 0.4, 0.2, 0.7],
      ],
      leftFoot: [
        lying,
        [0.55, ...drawnIn],
        [1.25, ...drawnIn],
        [1.45, 0.04, 0.06, 0.17, 0.1, 0.14],
        [1.65, ...STAND.leftFoot],
      ],
      rightFoot: [lying, [0.5, ...drawnIn], [0.7, 0.06, 0.03, 0.2, 0.1, 0.14], [0.9, ...STAND.rightFoot]],
    },
    [
      [0.2, 0, -0.14],
      [0.5, 1, -0.14],
      [0.8, 1, -0.14],
      [1.1, 0, -0.14],
    ],
  )
}

/** Face down, with the head towards +Z: pushes up onto the knees, brings a foot forward, and rises. */
export function getUpFront(): Motion {
  const lying = [0, 0.03, 0, -0.915, 1.45, 0]
  const kneeling = [0.03, 0, -0.64, 1.35, 0]
  return getUp(
    {
      hips: [
        [0, 0, -0.69, 0],
        [0.3, 0, -0.59, -0.02],
        [0.6, 0, -0.41, -0.05],
        [1, 0, -0.38, -0.05],
        [1.5, 0, -0.06, -0.02],
      ],
      pelvis: [
        [0, 1.55, 0, 0],
        [0.3, 1.25, 0, 0],
        [0.65, 1.3, 0, 0],
        [1, 0.65, 0, 0],
        [1.55, 0.1, 0, 0],
      ],
      chest: [
        [0, -0.12, 0, 0],
        [0.3, -0.15, 0, 0],
        [0.7, 0.15, 0, 0],
        [1.15, 0.3, 0, 0],
      ],
      head: [
        [0, 1.15, 0, 0],
        [0.4, 0.75, 0, 0],
        [0.8, 0.85, 0, 0],
        [1.4, 0.2, 0, 0],
      ],
      leftArm: [
        [0.8, 1.2, 0.3, 0, 0.3],
        [1.2, 0.5, 0.4, 0.2, 0.8],
      ],
      leftFoot: [
        lying,
        [0.3, ...lying.slice(1)],
        [0.7, ...kneeling],
        [0.86, 0.08, 0.05, -0.3, 0.8, 0.14],
        [1.03, ...STAND.leftFoot],
      ],
      rightFoot: [
        lying,
        [0.3, ...lying.slice(1)],
        [0.7, ...kneeling],
        [1.12, ...kneeling],
        [1.4, 0.03, 0.08, -0.3, 0.8, 0.1],
        [1.65, ...STAND.rightFoot],
      ],
    },
    [
      [0, 1, 0.18],
      [0.3, 1, 0.3],
      [0.8, 1, 0.35],
      [1.15, 0, 0.35],
    ],
  )
}
