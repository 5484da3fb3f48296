import { vec3 } from 'gl-matrix'
import { restOrigin } from '../../core/constraints/facing'
import { Goal } from '../../core/constraints/goal'
import { fromBone, orientBone, originOf, Z_AND_Y } from '../../core/constraints/joints'
import { Limb } from '../../core/constraints/limb'
import { Quat } from '../../core/constraints/quat'
import { Vec } from '../../core/constraints/vec'
import { subtreeToModel } from '../../core/posing/edit-pose'
import type { Workspace } from '../../core/posing/workspace'
import type { FootLock } from './foot-lock'
import { Foothold } from './foothold'
import type { ModelSpace } from './model-space'

/** As parts of the leg's length: how far up or down a foot follows the ground in full, and the size of a foot. */
const REACH = 0.6
const FOOT = 0.1

const goal = /* @__PURE__ */ new Goal()
const tilt = /* @__PURE__ */ new Quat()
const turn = /* @__PURE__ */ new Quat()
const z = /* @__PURE__ */ new Vec()
const y = /* @__PURE__ */ new Vec()

/** One leg of a character whose feet are planted. */
export class Leg {
  readonly limb: Limb
  readonly hold = new Foothold()
  readonly length: number
  readonly reach: number
  lock: FootLock | undefined = undefined
  weight = NaN
  /** Where the animation and the lock have the ankle, and how far that is above the character's floor. */
  readonly #ankle = new Vec()
  #height = NaN

  constructor(workspace: Workspace, foot: number) {
    const { rig } = workspace
    this.limb = Limb.of(workspace, foot)
    const [hip, knee] = this.limb.joints.map((bone) => restOrigin(rig, bone))
    this.length = vec3.distance(hip, knee) + vec3.distance(knee, restOrigin(rig, foot))
    this.reach = REACH * this.length
  }

  /** Notes where the animation and the lock put the foot. */
  locate(workspace: Workspace, { toWorld }: ModelSpace, up: Vec): void {
    const ankle = originOf(workspace, this.limb.tip, this.#ankle)
    const { lock, weight } = this
    if (lock) {
      ankle.x += (lock.offset.x + up.x * lock.raise) * weight
      ankle.y += (lock.offset.y + up.y * lock.raise) * weight
      ankle.z += (lock.offset.z + up.z * lock.raise) * weight
    }
    const w = toWorld.elements
    this.hold.floor.copy(ankle).flatten(up).transform(w)
    this.#height = Math.max(0, ankle.x * up.x + ankle.y * up.y + ankle.z * up.z)
    this.hold.stride = (FOOT / REACH) * this.reach * Math.sqrt(w[0] * w[0] + w[1] * w[1] + w[2] * w[2])
  }

  /** Puts the foot as high above the ground as the animation has it above the floor, and tilts it with the ground. */
  plant(workspace: Workspace, up: Vec): void {
    const { tip } = this.limb
    const { lift, normal } = this.hold
    const cos = Math.max(0.5, normal.x * up.x + normal.y * up.y + normal.z * up.z)
    // The height counts at right angles to the slope.
    const extra = this.#height * (1 / cos - 1)
    const target = goal.target.copy(this.#ankle).add(lift)
    target.x += up.x * extra
    target.y += up.y * extra
    target.z += up.z * extra
    tilt.between(up, normal)
    if (this.lock) {
      z.copy(up).size = this.lock.offset.twist * this.weight
      tilt.multiply(tilt, turn.around(z))
    }
    fromBone(workspace, tip, z.read(Z_AND_Y, 0)).rotate(tilt)
    fromBone(workspace, tip, y.read(Z_AND_Y, 3)).rotate(tilt)
    this.limb.solve(workspace, goal)
    orientBone(workspace, tip, Z_AND_Y, z, y)
    subtreeToModel(workspace, tip)
  }
}
