import { Quaternion, Vector3, type Matrix4 } from 'three'
import type { Workspace } from '../../core/posing/workspace'
import { BoneFrame } from '../bodies/bone-frame'
import type { BodyPlan } from '../bodies/plan-bodies'

/** Faster than these, in radians and in its own sizes a second, a character has cut or been put somewhere else. */
const FASTEST_TURN = 45
const FASTEST_MOVE = 30

const turn = new Quaternion()

/** The shortest turn from one rotation to another, as its axis times its angle. */
export function turnBetween(from: Quaternion, to: Quaternion, out: Vector3): Vector3 {
  turn.copy(from).invert().premultiply(to)
  const sine = out.set(turn.x, turn.y, turn.z).length()
  const angle = 2 * Math.atan2(sine, Math.abs(turn.w))
  return sine > 0 ? out.multiplyScalar((turn.w < 0 ? -angle : angle) / sine) : out
}

/** A bone's place, and how fast that changes. */
export class MovingFrame extends BoneFrame {
  readonly velocity = new Vector3()
  readonly spin = new Vector3()
  readonly before = { position: new Vector3(), rotation: new Quaternion() }

  /** Where it will be after some seconds, if it goes on as it is. */
  predict({ ahead }: { ahead: number }, position: Vector3, rotation: Quaternion): void {
    const angle = this.spin.length() * ahead
    rotation.setFromAxisAngle(position.copy(this.spin).normalize(), angle).multiply(this.rotation)
    position.copy(this.position).addScaledVector(this.velocity, ahead)
  }
}

const spin = new Vector3()

/** Follows the bones that have bodies from frame to frame. */
export class BodyMotion {
  readonly frames: readonly MovingFrame[]
  /** About how large the character is in the world. */
  size = 0
  /** Whether the last frame put it somewhere else altogether. */
  hasTeleported = false
  /** Whether the last frame moved nothing. */
  isStill = false
  readonly #plans: readonly BodyPlan[]
  #isKnown = false

  constructor(plans: readonly BodyPlan[]) {
    this.#plans = plans
    this.frames = plans.map(() => new MovingFrame())
  }

  read(workspace: Workspace, toWorld: Matrix4): void {
    const { frames } = this
    let reach = 0
    for (let i = 0; i < frames.length; i++) {
      const { bone, tip } = this.#plans[i]
      const { position, scale } = frames[i].read(workspace, bone, toWorld)
      reach = Math.max(reach, position.distanceTo(frames[0].position) + tip.length() * Math.abs(scale.x))
    }
    this.size = 1.5 * reach
  }

  /** Takes what was last read as one frame on. Through a cut, the velocities stay as they were. */
  advance({ delta }: { delta: number }): void {
    const { frames } = this
    const moved = frames[0].position.distanceTo(frames[0].before.position)
    this.hasTeleported = this.#isKnown && moved > FASTEST_MOVE * this.size * Math.max(delta, 1 / 120)
    let isSmooth = this.#isKnown && delta > 0 && !this.hasTeleported
    for (let i = 0; i < frames.length && isSmooth; i++)
      isSmooth =
        turnBetween(frames[i].before.rotation, frames[i].rotation, spin).length() < FASTEST_TURN * delta
    this.isStill = true
    for (let i = 0; i < frames.length; i++) {
      const { before, position, rotation } = frames[i]
      this.isStill &&= position.equals(before.position) && rotation.equals(before.rotation)
      if (isSmooth) {
        frames[i].velocity.subVectors(position, before.position).divideScalar(delta)
        turnBetween(before.rotation, rotation, frames[i].spin).divideScalar(delta)
      }
      before.position.copy(position)
      before.rotation.copy(rotation)
    }
    this.#isKnown = true
  }
}
