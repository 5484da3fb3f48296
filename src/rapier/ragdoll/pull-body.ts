import { Quaternion, Vector3 } from 'three'
import { turnBetween, type MovingFrame } from './body-motion'
import type { Body } from './make-bodies'
import type { Placement } from './placement'

/** The natural frequency at a pin of 1, in radians a second. */
const PIN = 25
/** A little under critical, so that a flinch springs back. */
const DAMPING_RATIO = 0.6

const [place, error, velocity, arm] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()]
const rotation = new Quaternion()

/** One implicit step of a damped spring, from a body that is at `own` to where the animation has it. */
export function pullBody(
  { rigidBody, center }: Body,
  own: Placement,
  goal: MovingFrame,
  inputs: { pin: number; delta: number; ahead: number },
): void {
  const { delta } = inputs
  const phase = PIN * inputs.pin * delta
  const share = 1 - 1 / (1 + 2 * DAMPING_RATIO * phase + phase ** 2)
  const rate = phase / (2 * DAMPING_RATIO + phase) / delta
  // The goal is for the end of the step, and the body is at its start.
  goal.predict(inputs, place, rotation)
  turnBetween(own.rotation, rotation, error).addScaledVector(goal.spin, -delta)
  velocity.copy(rigidBody.angvel()).lerp(error.multiplyScalar(rate).add(goal.spin), share)
  rigidBody.setAngvel(velocity, true)

  place.add(arm.copy(center).applyQuaternion(rotation))
  const goalVelocity = arm.crossVectors(goal.spin, arm).add(goal.velocity)
  error.copy(center).applyQuaternion(own.rotation).add(own.position)
  error.subVectors(place, error).addScaledVector(goalVelocity, -delta)
  velocity.copy(rigidBody.linvel()).lerp(error.multiplyScalar(rate).add(goalVelocity), share)
  rigidBody.setLinvel(velocity, true)
}
