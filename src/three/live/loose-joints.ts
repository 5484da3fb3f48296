import { Quaternion, Vector3 } from 'three'
import { maskWeights } from '../../core/blending/mask'
import { fromBone, originOf } from '../../core/constraints/joints'
import { Vec } from '../../core/constraints/vec'
import type { PoseStep } from '../../core/modifiers/modifier'
import { PoseView } from '../../core/modifiers/pose-view'
import type { Solve } from '../../core/modifiers/solve'
import { lineage } from '../../core/rig/hierarchy'
import type { Rig } from '../../core/rig/rig'
import { evaluated } from '../../core/time/moment'
import type { LiveJoint } from './live-joints'
import type { Placement } from './placement'

const goal = /* @__PURE__ */ new Vec()
const origin = /* @__PURE__ */ new Vec()
const position = /* @__PURE__ */ new Vector3()
const shown = /* @__PURE__ */ new Quaternion()
const wanted = /* @__PURE__ */ new Quaternion()
const own = /* @__PURE__ */ new Quaternion()

/** Takes bones that hang outside their limb, such as IK feet, along with it as far as a stream moves it. */
export class LooseJoints implements PoseStep {
  readonly space = 'model'
  readonly order = -1
  readonly #placement: Placement
  readonly #mask: Float32Array | undefined
  /** Each with the joints that would move it, and do not in this rig. */
  readonly #loose: { joint: LiveJoint; movers: LiveJoint[] }[]
  #pose: PoseView | undefined = undefined

  constructor(rig: Rig, joints: LiveJoint[], placement: Placement) {
    this.#placement = placement
    this.#mask = placement.layer.mask && maskWeights(placement.layer.mask, rig)
    this.#loose = joints.map((joint) => {
      const above = lineage(rig, rig.parents[joint.bone])
      const movers: LiveJoint[] = []
      for (let each: LiveJoint | undefined = joint; each && !above.includes(each.bone); each = each.parent)
        movers.push(each)
      return { joint, movers }
    })
  }

  poll(): boolean {
    return false
  }

  apply(solve: Solve): void {
    const { layer, strength } = this.#placement
    const mask = this.#mask
    const { workspace } = solve
    const pose = (this.#pose ??= new PoseView(solve))
    for (let i = 0; i < this.#loose.length; i++) {
      const { joint, movers } = this.#loose[i]
      const carrier = joint.parent!.bone
      let weight = 0
      for (let m = 0; m < movers.length; m++)
        weight = Math.max(weight, movers[m].share * (mask ? mask[movers[m].bone] : 1))
      layer.evaluate(solve.moment)
      weight *= strength.weight * evaluated.fade
      if (weight === 0) continue
      fromBone(workspace, carrier, goal.read(joint.looseOffset!, 0)).add(originOf(workspace, carrier, origin))
      pose.setPosition(
        joint.bone,
        pose.getPosition(joint.bone, position, 'model').lerp(goal, weight),
        'model',
      )
      pose.getQuaternion(carrier, wanted, 'model').multiply(own.fromArray(joint.curve.value))
      pose.setQuaternion(
        joint.bone,
        pose.getQuaternion(joint.bone, shown, 'model').slerp(wanted, weight),
        'model',
      )
    }
  }
}
