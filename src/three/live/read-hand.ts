import { Quat } from '../../core/constraints/quat'
import { fingerParts, FINGERS, type HumanBone } from '../../core/humanoid/human-bones'
import { NO_TURN, swing, twist, UP, type Vector } from '../../core/humanoid/vectors'
import { readRotation } from '../modifiers/read-rotation'
import type { Signal } from './signal'
import type { HandJoints } from './stream'

/** A joint's name in WebXR, and the turn that takes its axes, in the T-pose, to the body's. */
interface Joint {
  name: string
  axes: Quat
}

const wrist = /* @__PURE__ */ new Quat()
const above = /* @__PURE__ */ new Quat()
const own = /* @__PURE__ */ new Quat()
const numbers = /* @__PURE__ */ new Float64Array(4)

/** A joint has -Z along its bone, and +Y out of the nail or the back of the hand. */
function axesOf(along: Vector, nail: Vector): Quat {
  const turn = twist(swing(NO_TURN, [0, 0, -1], along), UP, nail, along)
  return new Quat().read(Float64Array.from(turn), 0).invert()
}

function listJoints(side: string, outwards: number) {
  const flat = axesOf([outwards, 0, 0], UP)
  const thumb = axesOf([outwards, 0, 1], [-outwards, 0, 1])
  const fingers = FINGERS.map((finger) =>
    fingerParts(side, finger).map((part) => {
      const digit = finger === 'Thumb' ? 'thumb' : `${finger.replace('Little', 'pinky')}-finger`
      const joint = part.slice(side.length + finger.length).replace(/^[PID]/, 'phalanx-$&')
      return { part, name: `${digit}-${joint}`.toLowerCase(), axes: finger === 'Thumb' ? thumb : flat }
    }),
  )
  return { wrist: { name: 'wrist', axes: flat }, fingers }
}

const HANDS = {
  leftHand: /* @__PURE__ */ listJoints('left', 1),
  rightHand: /* @__PURE__ */ listJoints('right', -1),
}

/** Writes how far a joint has turned from the T-pose. Returns whether it is tracked. */
function readJoint(joints: HandJoints, { name, axes }: Joint, out: Quat): boolean {
  const joint = joints[name]
  if (!joint || typeof joint !== 'object' || ('visible' in joint && !joint.visible)) return false
  const rotation = 'transform' in joint ? joint.transform?.orientation : joint.quaternion
  if (!rotation || !readRotation(rotation, out)) return false
  out.multiply(out, axes)
  return true
}

/** Bends the fingers as a WebXR hand's are. Its joints are all in one space, so each is taken relative to the last. */
export function readHand(
  hand: keyof typeof HANDS,
  joints: HandJoints,
  rotations: ReadonlyMap<HumanBone, Signal>,
): void {
  const { fingers } = HANDS[hand]
  if (!readJoint(joints, HANDS[hand].wrist, wrist)) return
  for (let f = 0; f < fingers.length; f++) {
    wrist.write(numbers, 0)
    for (let j = 0; j < 3 && readJoint(joints, fingers[f][j], own); j++) {
      above.read(numbers, 0).invert().multiply(above, own).write(numbers, 0)
      rotations.get(fingers[f][j].part)!.give(numbers, joints)
      own.write(numbers, 0)
    }
  }
}
