import { subtreeToModel } from '../posing/edit-pose'
import type { Workspace } from '../posing/workspace'
import type { Rig } from '../rig/rig'
import { findGazeBones, type GazeShape, type Looker, type Share } from './gaze-bones'
import { fromBone, orientBone, originOf, turnBone } from './joints'
import { ParentSpace } from './parent-space'
import { Quat } from './quat'
import { Vec } from './vec'

/** Something that can say where it is in model space, in the pose as it stands. */
export interface Landmark {
  locate(workspace: Workspace, out: Vec): Vec
}

/** Further round than this, the look eases off, and is gone when the target is straight behind. */
export const GIVE_UP_ANGLE = 2.2

const space = /* @__PURE__ */ new ParentSpace()
const whole = /* @__PURE__ */ new Quat()
const part = /* @__PURE__ */ new Quat()
const forward = /* @__PURE__ */ new Vec()
const up = /* @__PURE__ */ new Vec()
const sight = /* @__PURE__ */ new Vec()
const spare = /* @__PURE__ */ new Vec()

/** Turns a spine, a head and eyes to a point. Angles count from the animated pose. */
export class Gaze {
  weight = 1
  maxAngle = NaN
  maxEyeAngle = NaN
  readonly #head: Looker
  readonly #spread: Share[]
  readonly #eyes: Looker[]

  constructor(rig: Rig, shape: GazeShape) {
    const { head, spread, eyes } = findGazeBones(rig, shape)
    this.#head = head
    this.#spread = spread
    this.#eyes = eyes
  }

  /** The bone that ends up facing the target. */
  get bone(): number {
    return this.#head.bone
  }

  /** Places what it turns. */
  solve(workspace: Workspace, target: Landmark): void {
    const { bone, axes } = this.#head
    fromBone(workspace, bone, forward.read(axes, 0)).normalize()
    fromBone(workspace, bone, up.read(axes, 3)).flatten(forward).normalize()
    if (!(forward.size > 0)) return
    this.#sight(workspace, bone, target, false)
    levelTurn()
    if (this.#spread.length > 0) {
      this.#turnSpine(workspace)
      // That has moved the head, and perhaps the target.
      this.#sight(workspace, bone, target, false)
    }
    orientBone(workspace, bone, axes, sight, up.rotate(whole))
    subtreeToModel(workspace, bone)
    for (let i = 0; i < this.#eyes.length; i++) this.#turnEye(workspace, this.#eyes[i], target)
  }

  #turnSpine(workspace: Workspace): void {
    const spread = this.#spread
    const half = Math.acos(Math.min(1, Math.abs(whole.w)))
    for (let i = 0; i < spread.length; i++) {
      if (!space.load(workspace, spread[i].bone)) continue
      spare.x = whole.x
      spare.y = whole.y
      spare.z = whole.z
      space.enter(spare).normalize()
      // The tangent by its series: this is the hot path, and the head makes up for the little that is lost.
      const angle = half * spread[i].weight
      const tan = angle * (1 + angle * angle * (1 / 3 + (angle * angle * 2) / 15))
      const scale = space.determinant * whole.w < 0 ? -tan : tan
      part.x = spare.x * scale
      part.y = spare.y * scale
      part.z = spare.z * scale
      part.w = 1
      turnBone(workspace, spread[i].bone, part.normalize())
    }
    subtreeToModel(workspace, spread[0].bone)
  }

  #turnEye(workspace: Workspace, { bone, axes }: Looker, target: Landmark): void {
    if (!space.load(workspace, bone)) return
    fromBone(workspace, bone, forward.read(axes, 0)).normalize()
    this.#sight(workspace, bone, target, true)
    turnBone(workspace, bone, part.between(space.enter(forward), space.enter(sight)))
    subtreeToModel(workspace, bone)
  }

  /** Sets `sight` to the direction to look in: from `forward` towards the target, as far as limit and weight allow. */
  #sight(workspace: Workspace, bone: number, target: Landmark, isEye: boolean): void {
    const most = isEye ? this.maxEyeAngle : this.maxAngle
    sight.span(originOf(workspace, bone, spare), target.locate(workspace, sight)).normalize()
    if (!(sight.size > 0)) sight.copy(forward)
    const cos = Math.max(-1, Math.min(1, sight.x * forward.x + sight.y * forward.y + sight.z * forward.z))
    const wanted = Math.acos(cos)
    if (wanted <= most && this.weight === 1) return
    let angle = Math.min(wanted, most) * this.weight
    // Holding at the limit all the way round would mean a jump to the other side, straight behind.
    const start = Math.max(most, GIVE_UP_ANGLE)
    if (wanted > start) {
      const left = (Math.PI - wanted) / (Math.PI - start)
      angle *= left * left * (3 - 2 * left)
    }
    if (sight.flatten(forward).normalize().size < 1e-9) sight.across(forward)
    const along = Math.cos(angle)
    const aside = Math.sin(angle)
    sight.x = forward.x * along + sight.x * aside
    sight.y = forward.y * along + sight.y * aside
    sight.z = forward.z * along + sight.z * aside
  }
}

/** Sets `whole` to take `forward` to `sight` by a yaw and then a pitch, since the shortest turn would tip the head. */
function levelTurn(): void {
  const rise = sight.x * up.x + sight.y * up.y + sight.z * up.z
  // Overhead there is no yaw to speak of, so lean on straight ahead.
  const lean = 3 * (rise * rise * rise) ** 2
  spare.x = sight.x - up.x * rise + forward.x * lean
  spare.y = sight.y - up.y * rise + forward.y * lean
  spare.z = sight.z - up.z * rise + forward.z * lean
  whole.multiply(part.between(spare, sight), whole.between(forward, spare))
}
