import { fromBone, originOf } from '../../core/constraints/joints'
import type { Limb } from '../../core/constraints/limb'
import { Vec } from '../../core/constraints/vec'
import type { Workspace } from '../../core/posing/workspace'
import type { Sole } from './sole'

/** As a part of the leg's length: how much lower than the toes' joint another point must be to bear the weight. */
const LOWER = 0.02
/** How much of its slack a leg may take up. A knee snaps as it goes quite straight. */
const STRAIGHTEN = 0.7

const spare = /* @__PURE__ */ new Vec()
const knee = /* @__PURE__ */ new Vec()

/** Where the animation has a leg and its foot, in model space. */
export class AnimatedFoot {
  readonly up = new Vec()
  readonly hip = new Vec()
  readonly ankle = new Vec()
  /** The sole's points, and which of them bears the weight. */
  readonly points = [new Vec(), new Vec(), new Vec()]
  pivot = 0
  /** Of the lowest point. */
  height = NaN
  /** The foot's sideways axis, made level. Its `size` is small if the foot lies on its side. */
  readonly side = new Vec()
  /** How far from the hip the ankle may be put. */
  reach = NaN

  read(workspace: Workspace, limb: Limb, sole: Sole): void {
    const { up, hip, ankle } = this
    up.read(sole.up, 0)
    originOf(workspace, limb.joints[0], hip)
    originOf(workspace, limb.joints[1], knee)
    originOf(workspace, limb.tip, ankle)
    const span = spare.span(hip, ankle).normalize().size
    const straight = spare.span(hip, knee).normalize().size + spare.span(knee, ankle).normalize().size
    this.reach = span + (straight - span) * STRAIGHTEN
    fromBone(workspace, limb.tip, this.side.read(sole.side, 0)).normalize().flatten(up).normalize()

    let lowest = Infinity
    let bearing = Infinity
    for (let i = 0; i < sole.points.length; i++) {
      const { bone, place, level } = sole.points[i]
      const point = fromBone(workspace, bone, this.points[i].read(place, 0)).add(
        originOf(workspace, bone, spare),
      )
      const height = point.x * up.x + point.y * up.y + point.z * up.z - level
      const rank = i === 1 ? height - LOWER * sole.legLength : height
      lowest = Math.min(lowest, height)
      if (rank < bearing) this.pivot = i
      bearing = Math.min(bearing, rank)
    }
    this.height = lowest
  }
}
