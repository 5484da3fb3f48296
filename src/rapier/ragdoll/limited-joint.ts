import type { RapierRigidBody } from '@react-three/rapier'
import { Quaternion, Vector3 } from 'three'
import type { Physics } from '../physics'
import type { JointPlan } from './plan-joints'

/** Rapier's numbers for a joint's three slides together, and for its turn about its own axis. */
const SLIDES = 7
const TURN = 3
/** Radians a second at which a limit that had to give way closes in again. */
const CLOSING = 3
/** The natural frequency at a drive of 1, in radians a second; and the damping that is left at 0. */
const DRIVE = 80
const FRICTION = 6

const ORIGIN = new Vector3()
const offset = new Quaternion()

/** About the joint: that of its own body, and that of all the bodies that it swings. */
export interface Inertia {
  readonly own: number
  readonly load: number
}

interface Turn {
  readonly handle: number
  readonly axis: Vector3
  readonly reach: number
  least: number
  most: number
  target: number
  speed: number
}

/**
 * A ball joint with a limit and a motor on each axis. Rapier's JavaScript cannot give a joint its axes, only one of
 * them, and that must be the same in both bodies. So there is a joint for each axis, and the bodies are made so
 * that they are parallel in the middle of the limits.
 */
export class LimitedJoint {
  readonly #world: Physics['world']
  readonly #fromMiddle: Quaternion
  readonly #turns: Turn[]
  readonly #inertia: Inertia
  #drive = NaN

  /** `toBody` takes the child's bone's axes to its body's, and `rotation` is that bone's from the parent's. */
  constructor(
    { world, rapier }: Physics,
    plan: JointPlan,
    [parent, child]: RapierRigidBody[],
    { anchor, toBody, rotation }: { anchor: Vector3; toBody: Quaternion; rotation: Quaternion },
    inertia: Inertia,
  ) {
    this.#world = world
    this.#inertia = inertia
    this.#fromMiddle = plan.middle.clone().invert()
    this.#turns = plan.axes.map(({ axis, reach }) => {
      const data = rapier.JointData.generic(
        anchor,
        ORIGIN,
        axis.clone().applyQuaternion(toBody),
        SLIDES as never,
      )
      const joint = world.createImpulseJoint(data, parent, child, true)
      const target = this.#angleOf(rotation, axis)
      // An animation may pass the limits, and the bone must not jump as it goes limp.
      const [least, most] = [Math.min(-reach, target), Math.max(reach, target)]
      joint.setContactsEnabled(false)
      // The other model would tune the motor to this body alone, and leave it too weak for those beyond.
      world.impulseJoints.raw.jointConfigureMotorModel(
        joint.handle,
        TURN,
        rapier.MotorModel.ForceBased as number,
      )
      world.impulseJoints.raw.jointSetLimits(joint.handle, TURN, least, most)
      return { handle: joint.handle, axis, reach, least, most, target, speed: 0 }
    })
  }

  /**
   * Sets it up for a step. If the animation leads, `rotation` is the bone's from its parent's there, and the limits make
   * room for it. Returns whether a limit has moved.
   */
  prepare(rotation: Quaternion | undefined, { drive, delta }: { drive: number; delta: number }): boolean {
    let hasMoved = false
    for (let i = 0; i < this.#turns.length; i++) {
      const turn = this.#turns[i]
      const target = rotation ? this.#angleOf(rotation, turn.axis) : 0
      const least = Math.min(-turn.reach, target, turn.least + CLOSING * delta)
      const most = Math.max(turn.reach, target, turn.most - CLOSING * delta)
      if (least !== turn.least || most !== turn.most) {
        this.#world.impulseJoints.raw.jointSetLimits(
          turn.handle,
          TURN,
          (turn.least = least),
          (turn.most = most),
        )
        hasMoved = true
      }
      const speed = drive > 0 && this.#drive > 0 ? (target - turn.target) / delta : 0
      // Setting a motor wakes its bodies.
      if (drive === this.#drive && speed === 0 && turn.speed === 0) continue
      const frequency = DRIVE * drive
      const { raw } = this.#world.impulseJoints
      const { own, load } = this.#inertia
      raw.jointConfigureMotor(
        turn.handle,
        TURN,
        target,
        speed,
        load * frequency ** 2,
        own * FRICTION + 2 * load * frequency,
      )
      turn.target = target
      turn.speed = speed
    }
    this.#drive = drive
    return hasMoved
  }

  /** The angle about one axis from the middle, as Rapier measures it. */
  #angleOf(rotation: Quaternion, { x, y, z }: Vector3): number {
    offset.multiplyQuaternions(this.#fromMiddle, rotation)
    const sine = (offset.x * x + offset.y * y + offset.z * z) * (offset.w < 0 ? -1 : 1)
    return 2 * Math.asin(Math.max(-1, Math.min(1, sine)))
  }
}
