import { Quaternion, Vector3 } from 'three'
import { restPosition, type MannequinBone } from '../skeleton'
import type { Posture } from './posture'
import { solveLeg } from './solve-leg'
import { reflect, turn } from './turn'

/** The local transforms that make a posture. */
interface SolvedPosture {
  hips: Vector3
  rotations: Partial<Record<MannequinBone, Quaternion>>
}

/** Rotations by the name of the bone without its side. */
type Limbs = Record<string, Quaternion>

function solveArm(
  [swing, spread, twist, elbow]: readonly number[],
  [grip, roll, tilt]: readonly number[],
): Limbs {
  // The collarbone follows the arm a little: up as it lifts, and forwards as it reaches.
  const shoulder = turn(
    -0.2 * swing,
    -0.14 * Math.sin(swing),
    0.1 * (spread - 0.5) + 0.14 * (1 - Math.cos(swing)),
    'YZX',
  )
  const arm = turn(-swing, 0, spread - Math.PI / 2, 'XYZ').multiply(turn(twist, 0, 0))
  return {
    Shoulder: shoulder,
    Arm: shoulder.clone().invert().multiply(arm),
    ForeArm: turn(roll * 0.4, -elbow, 0),
    Hand: turn(roll * 0.6, tilt, 0, 'XYZ'),
    HandThumb1: turn(0.75 * grip, 0.35 * grip, 0),
    HandThumb2: turn(0.8 * grip, 0.5 * grip, -0.4 * grip),
    HandMiddle1: turn(0, 0, -1.45 * grip),
    HandMiddle2: turn(0, 0, -1.65 * grip),
  }
}

/** Turns a posture into bone transforms. It always gives the same bones, in the same order. */
export function solvePosture(posture: Posture): SolvedPosture {
  const hips = restPosition('Hips').add(new Vector3().fromArray(posture.hips))
  const pelvis = turn(posture.pelvis[0], posture.pelvis[1], posture.pelvis[2])
  const spine = turn(posture.chest[0] / 3, posture.chest[1] / 3, posture.chest[2] / 3)
  const chest = pelvis.clone().multiply(spine).multiply(spine).multiply(spine)
  const look = chest.invert().multiply(turn(posture.head[0], posture.head[1], posture.head[2]))
  const neck = new Quaternion().slerp(look, 0.5)
  const rotations: SolvedPosture['rotations'] = {
    Hips: pelvis,
    Spine: spine,
    Spine1: spine,
    Spine2: spine,
    Neck: neck,
    Head: neck,
  }

  const leg = (centre: Vector3, tilt: Quaternion, foot: readonly number[]): Limbs => {
    const hip = restPosition('LeftUpLeg').sub(restPosition('Hips')).applyQuaternion(tilt).add(centre)
    return solveLeg(hip, tilt, foot)
  }
  const left: Limbs = {
    ...solveArm(posture.leftArm, posture.leftHand),
    ...leg(hips, pelvis, posture.leftFoot),
  }
  const right: Limbs = {
    ...solveArm(posture.rightArm, posture.rightHand),
    ...leg(hips.clone().setX(-hips.x), reflect(pelvis), posture.rightFoot),
  }
  for (const part of Object.keys(left)) {
    rotations[`Left${part}` as MannequinBone] = left[part]
    rotations[`Right${part}` as MannequinBone] = reflect(right[part])
  }
  return { hips, rotations }
}
