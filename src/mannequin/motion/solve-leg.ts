import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three'
import { HEEL } from '../body/legs'
import { restPosition } from '../skeleton'
import { turn } from './turn'

/** Local rotations that put the left foot where `foot` says, from a hip joint at `hip` in model space. */
export function solveLeg(
  hip: Vector3,
  pelvis: Quaternion,
  [outward, lift, forward, pitch, yaw]: readonly number[],
): Record<'UpLeg' | 'Leg' | 'Foot' | 'ToeBase', Quaternion> {
  const rest = restPosition('LeftFoot')
  const foot = turn(pitch, yaw, 0)
  // The foot rocks on its heel or on its toe joint, and that point stays where it would be with the foot flat.
  const pivot = pitch > 0 ? restPosition('LeftToeBase').sub(rest) : new Vector3(0, -rest.y, -HEEL)
  const ankle = new Vector3(outward, lift, forward)
    .add(rest)
    .add(pivot.clone().applyQuaternion(turn(0, yaw, 0)))
    .sub(pivot.applyQuaternion(foot))

  // Thigh and shin are equally long, so they make the same angle with the line from the ankle to the hip.
  const up = hip.clone().sub(ankle)
  const bend = Math.acos(Math.min(1, up.length() / (restPosition('LeftUpLeg').y - rest.y)))
  const hinge = new Vector3(Math.cos(yaw), 0, -Math.sin(yaw)).projectOnPlane(up.normalize()).normalize()
  const line = new Matrix4().makeBasis(hinge, up, hinge.clone().cross(up))
  const thigh = new Quaternion().setFromRotationMatrix(line).multiply(turn(-bend, 0, 0))
  const knee = turn(2 * bend, 0, 0)

  const onGround = 1 - MathUtils.smoothstep(lift, 0, 0.14)
  return {
    UpLeg: pelvis.clone().invert().multiply(thigh),
    Leg: knee,
    Foot: thigh.multiply(knee).invert().multiply(foot),
    ToeBase: turn(-Math.max(0, pitch) * onGround, 0, 0),
  }
}
