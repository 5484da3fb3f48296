import { MathUtils } from 'three'
import { easeThrough, type Key } from './ease-through'
import type { Motion, Posture } from './posture'

/** The ground speed, in metres a second, at which each gait's planted foot stands still. */
export const MANNEQUIN_SPEEDS = { Walk: 1.1, Run: 3 } as const

/** Phases are fractions of a cycle, which starts as the left foot lands. */
interface Gait {
  duration: number
  speed: number
  /** The phase at which the foot leaves the ground. */
  stance: number
  /** How far ahead of the hips the foot lands. */
  reach: number
  /** The foot's lift and pitch by phase. */
  foot: readonly Key[]
  /** How much of the ground's speed the foot keeps as it leaves and as it lands. */
  follow: readonly [number, number]
  /** The hips' mean height, how far they bob, and the phase at which they are lowest. */
  bob: readonly [number, number, number]
  sway: number
  lean: number
  twist: number
  /** The arms' mean swing and its range, then the same for the elbows. */
  arms: readonly [number, number, number, number]
  grip: number
}

const WALK: Gait = {
  duration: 1,
  speed: MANNEQUIN_SPEEDS.Walk,
  stance: 0.6,
  reach: 0.29,
  foot: [
    [0, 0, -0.34],
    [0.12, 0, 0],
    [0.32, 0, 0],
    [0.5, 0, 0.33],
    [0.6, 0, 0.98],
    [0.67, 0.028, 1.15],
    [0.82, 0.035, 0.28],
    [0.93, 0.018, -0.26],
    [1, 0, -0.34],
  ],
  follow: [1, 0.7],
  bob: [-0.022, 0.015, 0.03],
  sway: 0.016,
  lean: 0.05,
  twist: 0.11,
  arms: [-0.03, 0.42, 0.42, 0.2],
  grip: 0.3,
}

const RUN: Gait = {
  duration: 0.7,
  speed: MANNEQUIN_SPEEDS.Run,
  stance: 2 / 7,
  reach: 0.2,
  foot: [
    [0, 0, -0.14],
    [0.06, 0, 0],
    [0.12, 0, 0],
    [2 / 7, 0, 0.9],
    [0.42, 0.2, 1.5],
    [0.54, 0.29, 1.45],
    [0.72, 0.2, 0.55],
    [0.88, 0.09, -0.15],
    [1, 0, -0.14],
  ],
  follow: [0.65, 0.45],
  bob: [-0.032, 0.034, 0.12],
  sway: 0.008,
  lean: 0.2,
  twist: 0.15,
  arms: [-0.12, 0.72, 1.5, 0.22],
  grip: 0.85,
}

/** How far ahead of the hips a foot is. It moves with the ground, then swings forward on a Hermite curve. */
function stride({ duration, speed, stance, reach, follow }: Gait, phase: number): number {
  const length = speed * duration
  if (phase <= stance) return reach - length * phase
  const t = (phase - stance) / (1 - stance)
  const carried = length * (1 - stance) * t * (1 - t) * (follow[1] * t - follow[0] * (1 - t))
  return reach - length * stance * (1 - MathUtils.smoothstep(t, 0, 1)) + carried
}

function toMotion(gait: Gait): Motion {
  const { duration, bob, sway, lean, twist, arms, grip } = gait
  const footCurve = easeThrough(gait.foot)
  const wave = (phase: number): number => Math.cos(2 * Math.PI * phase)
  const foot = (phase: number): number[] => {
    const [lift, pitch] = footCurve(phase % 1)
    return [-0.004, lift, stride(gait, phase % 1), pitch, 0.05]
  }
  // Each arm swings against its own leg, and the forearm trails the shoulder.
  const arm = (phase: number): number[] => [
    arms[0] - arms[1] * wave(phase + 0.02),
    0.26,
    0.2,
    arms[2] - arms[3] * wave(phase - 0.06),
  ]
  const postureAt = (time: number): Posture => {
    const phase = time / duration
    const overLeft = wave(phase - gait.stance / 2)
    const dip = wave(2 * (phase - bob[2]))
    return {
      hips: [sway * overLeft, bob[0] - bob[1] * dip, 0],
      pelvis: [lean * 0.6, -twist * wave(phase), 0.035 * wave(phase - 0.15)],
      chest: [lean * (0.4 + 0.15 * dip), 2.1 * twist * wave(phase), -0.05 * wave(phase - 0.15)],
      head: [lean * 0.2 + 0.018 * wave(2 * (phase - bob[2] - 0.08)), 0.025 * wave(phase), -0.015 * overLeft],
      leftArm: arm(phase),
      rightArm: arm(phase + 0.5),
      leftHand: [grip, 0.1, 0.12 * wave(phase - 0.15)],
      rightHand: [grip, 0.1, -0.12 * wave(phase - 0.15)],
      leftFoot: foot(phase),
      rightFoot: foot(phase + 0.5),
    }
  }
  const markers = [0, duration / 2].map((time) => ({ name: 'footstep', time }))
  return { duration, rate: 60, markers, postureAt }
}

export const walk = (): Motion => toMotion(WALK)
export const run = (): Motion => toMotion(RUN)
