import { vec3 } from 'gl-matrix'
import { humanoidOf } from '../humanoid/humanoid'
import { cosine, minus, plus, unit, type Vector } from '../humanoid/vectors'
import { subtreeToModel } from '../posing/edit-pose'
import type { Workspace } from '../posing/workspace'
import type { Rig } from '../rig/rig'
import { facingOf, intoBone, restOrigin } from './facing'
import type { Goal } from './goal'
import { fromBone, originOf, turnBone } from './joints'
import { ParentSpace } from './parent-space'
import { Quat } from './quat'
import { Vec } from './vec'

/** The sine of the bend below which a pose says little about the way that the joint folds. */
const NEARLY_STRAIGHT = 0.35

const base = /* @__PURE__ */ new ParentSpace()
const kneeSpace = /* @__PURE__ */ new ParentSpace()
const swing = /* @__PURE__ */ new Quat()
const twist = /* @__PURE__ */ new Quat()
const hip = /* @__PURE__ */ new Vec()
const knee = /* @__PURE__ */ new Vec()
const thigh = /* @__PURE__ */ new Vec()
const shin = /* @__PURE__ */ new Vec()
const bentShin = /* @__PURE__ */ new Vec()
const side = /* @__PURE__ */ new Vec()
const line = /* @__PURE__ */ new Vec()
const spare = /* @__PURE__ */ new Vec()

/** Which way the lower bone folds, in model space at rest: a forearm forwards, a shin back, others as they rest. */
function foldOf(rig: Rig, upper: number, lower: number, tip: number): Vector {
  const parts = humanoidOf(rig)
  const { forward } = facingOf(rig)
  const along = unit(minus(restOrigin(rig, lower), restOrigin(rig, upper)))
  const onward = unit(minus(restOrigin(rig, tip), restOrigin(rig, lower)))
  const bend = plus(onward, along, -cosine(along, onward))
  const isArm = lower === parts.get('leftLowerArm') || lower === parts.get('rightLowerArm')
  const isLeg = lower === parts.get('leftLowerLeg') || lower === parts.get('rightLowerLeg')
  if (vec3.length(bend) > (isArm || isLeg ? NEARLY_STRAIGHT : 0.01)) return bend
  return isArm ? forward : minus([0, 0, 0], forward)
}

/** Whether three vectors that had one length still do, which shows that the scale between two spaces is even. */
function stretchAlike(a: Vec, b: Vec, c: Vec): boolean {
  const first = a.x * a.x + a.y * a.y + a.z * a.z
  const second = b.x * b.x + b.y * b.y + b.z * b.z
  const third = c.x * c.x + c.y * c.y + c.z * c.z
  return Math.abs(first - second) + Math.abs(first - third) <= 2e-4 * first
}

/** Analytic IK for two joints, named here as a leg's. Bones between them, such as twist bones, ride along. */
export class TwoBones {
  readonly #upper: number
  readonly #lower: number
  readonly #tip: number
  /** In the upper bone's space. */
  readonly #fold: Float64Array

  constructor(rig: Rig, upper: number, lower: number, tip: number) {
    this.#upper = upper
    this.#lower = lower
    this.#tip = tip
    this.#fold = Float64Array.from(intoBone(rig, upper, foldOf(rig, upper, lower, tip)))
  }

  /** Returns false if an uneven scale between the joints made the answer inexact. Places the limb. */
  solve(workspace: Workspace, goal: Goal): boolean {
    const upper = this.#upper
    if (!base.load(workspace, upper) || !kneeSpace.load(workspace, this.#lower)) return true
    originOf(workspace, upper, hip)
    originOf(workspace, this.#lower, knee)
    base.enter(thigh.span(hip, knee)).normalize()
    base.enter(shin.span(knee, originOf(workspace, this.#tip, shin))).normalize()
    base.enter(line.span(hip, goal.target)).normalize()
    this.#bend(workspace)

    spare.x = thigh.x * thigh.size + bentShin.x * shin.size
    spare.y = thigh.y * thigh.size + bentShin.y * shin.size
    spare.z = thigh.z * thigh.size + bentShin.z * shin.size
    swing.between(spare, line)
    if (goal.hasPole) {
      // By way of the hinge, which a straight limb has too.
      side.cross(line, side.cross(thigh, side).rotate(swing))
      swing.multiply(twist.about(line, side, base.enter(spare.span(hip, goal.pole))), swing)
    }
    turnBone(workspace, upper, swing)

    spare.x = spare.y = spare.z = Math.sqrt(1 / 3)
    kneeSpace.enter(base.leave(spare))
    kneeSpace.enter(base.leave(shin))
    kneeSpace.enter(base.leave(bentShin))
    turnBone(workspace, this.#lower, swing.between(shin, bentShin))
    subtreeToModel(workspace, upper)
    return stretchAlike(shin, bentShin, spare)
  }

  /** Finds the `side` that the shin folds to, and the `bentShin` that makes the limb as long as the `line`. */
  #bend(workspace: Workspace): void {
    const a = thigh.size
    const b = shin.size
    const hasKnee = a > 1e-6 * b && b > 1e-6 * a
    const cosBefore = thigh.x * shin.x + thigh.y * shin.y + thigh.z * shin.z
    const cos = hasKnee
      ? Math.max(-1, Math.min(1, (line.size ** 2 - a * a - b * b) / (2 * a * b)))
      : cosBefore
    const sin = Math.sqrt(Math.max(0, 1 - cos * cos))
    side.copy(shin).flatten(thigh).normalize()
    const sinBefore = side.size
    if (sinBefore < NEARLY_STRAIGHT && cos < cosBefore) {
      // Only the bend that is added goes the natural way, so a target at the tip changes nothing.
      const pull = 3 * (1 - sinBefore / NEARLY_STRAIGHT) * ((cos > 0 ? sin : 1) - sinBefore)
      base.enter(fromBone(workspace, this.#upper, spare.read(this.#fold, 0)))
      spare.flatten(thigh).normalize()
      side.x = side.x * sinBefore + spare.x * pull
      side.y = side.y * sinBefore + spare.y * pull
      side.z = side.z * sinBefore + spare.z * pull
      side.flatten(thigh).normalize()
    } else if (sinBefore < 1e-4) {
      base.enter(fromBone(workspace, this.#upper, side.read(this.#fold, 0)))
      side.normalize().flatten(thigh).normalize()
    }
    if (side.size < 1e-6) side.across(thigh)
    bentShin.x = hasKnee ? thigh.x * cos + side.x * sin : shin.x
    bentShin.y = hasKnee ? thigh.y * cos + side.y * sin : shin.y
    bentShin.z = hasKnee ? thigh.z * cos + side.z * sin : shin.z
  }
}
