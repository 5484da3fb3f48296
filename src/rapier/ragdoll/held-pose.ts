import { Matrix4, Quaternion, Vector3 } from 'three'
import { isBelow } from '../../core/constraints/facing'
import { subtreeToModel, writeLocal } from '../../core/posing/edit-pose'
import type { Workspace } from '../../core/posing/workspace'
import { BONE_FLOATS, type Rig } from '../../core/rig/rig'
import { BoneFrame } from '../bodies/bone-frame'
import type { BodyPlan } from '../bodies/plan-bodies'
import { clonePlacement, copyPlacement, within, type Placement } from './placement'

const [base, above, own] = [new BoneFrame(), new BoneFrame(), new BoneFrame()]
const [wanted, turn, other] = [new Quaternion(), new Quaternion(), new Quaternion()]
const point = new Vector3()
const inverse = new Matrix4()
const local = new Float64Array(BONE_FLOATS)
const animated = new Float64Array(BONE_FLOATS)

/**
 * The pose that a ragdoll's bodies give. Only rotations pass from body to bone, so no limb can stretch. The bones
 * between and beyond the bodies stay as they were when it went limp.
 */
export class HeldPose {
  /** How far the drawn pose is from the step before last to the last. */
  alpha = 1
  /** How much of it shows. */
  weight = 1
  /** How much the bones beyond the bodies, such as fingers, follow the animation. */
  freedom = 0
  /** Each body relative to its parent, or in the world: after the last step, and after the one before. */
  readonly #now: readonly Placement[]
  readonly #before: readonly Placement[]
  readonly #plans: readonly BodyPlan[]
  readonly #limp: readonly number[]
  /** Whether each body's bone has to be moved as well as turned, since its parent's does not carry it. */
  readonly #isLoose: readonly boolean[]
  readonly #bones: readonly { bone: number; isBeyond: boolean; locals: Float64Array; way: Quaternion }[]
  readonly #saved: Float64Array

  /** `locals` holds every bone's transform as it was last shown, and `limp` lists the bodies that physics moves. */
  constructor(
    rig: Rig,
    plans: readonly BodyPlan[],
    limp: readonly number[],
    locals: Float64Array,
    places: readonly Placement[],
  ) {
    const tops = limp.map((body) => plans[body].bone)
    const held = new Set(tops.flatMap((bone) => [...rig.subtree(bone)]))
    this.#now = plans.map(({ parent }, i) =>
      parent < 0 ? clonePlacement(places[i]) : within(places[i], places[parent]),
    )
    this.#before = this.#now.map(clonePlacement)
    this.#plans = plans
    this.#limp = limp
    this.#isLoose = plans.map(({ bone, parent }) => parent < 0 || !isBelow(rig, bone, plans[parent].bone))
    this.#bones = [...held].map((bone) => ({
      bone,
      isBeyond: !tops.some((top) => top === bone || isBelow(rig, top, bone)),
      locals: locals.slice(bone * BONE_FLOATS, (bone + 1) * BONE_FLOATS),
      way: new Quaternion(),
    }))
    this.#saved = new Float64Array(held.size * BONE_FLOATS)
  }

  /** Takes in where a step has left the bodies in the world. */
  follow(places: readonly Placement[]): void {
    for (let i = 0; i < places.length; i++) {
      const { parent } = this.#plans[i]
      const now = this.#now[i]
      copyPlacement(this.#before[i], now)
      now.rotation.copy(places[i].rotation)
      if (parent < 0) now.position.copy(places[i].position)
      else now.rotation.premultiply(turn.copy(places[parent].rotation).invert())
    }
  }

  apply(workspace: Workspace, toWorld: Matrix4): void {
    const bones = this.#bones
    for (let i = 0; i < bones.length; i++) {
      workspace.readLocal(bones[i].bone, local)
      this.#saved.set(local, i * BONE_FLOATS)
      writeLocal(workspace, bones[i].bone, bones[i].locals)
    }
    workspace.localToModel(workspace.allBones)
    for (let i = 0; i < this.#limp.length; i++) this.#place(workspace, toWorld, this.#limp[i])
    if (this.weight === 1 && this.freedom === 0) return
    for (let i = 0; i < bones.length; i++) this.#blend(workspace, i)
    workspace.localToModel(workspace.allBones)
  }

  #place(workspace: Workspace, toWorld: Matrix4, body: number): void {
    const { bone, parent } = this.#plans[body]
    const now = this.#now[body]
    const before = this.#before[body]
    wanted.slerpQuaternions(before.rotation, now.rotation, this.alpha)
    point.lerpVectors(before.position, now.position, this.alpha)
    if (parent >= 0) {
      base.read(workspace, this.#plans[parent].bone, toWorld)
      wanted.premultiply(base.rotation)
      point.applyQuaternion(base.rotation).add(base.position)
    }
    above.read(workspace, workspace.rig.parents[bone], toWorld)
    if (above.matrix.determinant() === 0) return
    // The turn that it lacks in the world is brought into its parent's space.
    own.read(workspace, bone, toWorld)
    turn
      .copy(above.rotation)
      .invert()
      .multiply(wanted)
      .multiply(own.rotation.invert())
      .multiply(above.rotation)
    workspace.readLocal(bone, local)
    turn.multiply(other.fromArray(local, 3)).normalize().toArray(local, 3)
    if (this.#isLoose[body]) point.applyMatrix4(inverse.copy(above.matrix).invert()).toArray(local, 0)
    writeLocal(workspace, bone, local)
    subtreeToModel(workspace, bone)
  }

  #blend(workspace: Workspace, i: number): void {
    const { bone, isBeyond, way } = this.#bones[i]
    const weight = isBeyond ? this.weight * (1 - this.freedom) : this.weight
    workspace.readLocal(bone, local)
    for (let c = 0; c < BONE_FLOATS; c++) animated[c] = this.#saved[i * BONE_FLOATS + c]
    turn.fromArray(animated, 3).invert().multiply(other.fromArray(local, 3))
    // The short way round changes sides at half a turn. Once the blend is under way, it keeps to the side it chose.
    if (this.weight > 0.99) way.identity()
    const sign = turn.dot(way) < 0 ? -1 : 1
    way.set(turn.x * sign, turn.y * sign, turn.z * sign, turn.w * sign)
    const sine = point.set(way.x, way.y, way.z).length()
    turn.setFromAxisAngle(point.normalize(), 2 * Math.atan2(sine, way.w) * weight)
    for (let c = 0; c < BONE_FLOATS; c++) local[c] = animated[c] + (local[c] - animated[c]) * weight
    other.fromArray(animated, 3).multiply(turn).toArray(local, 3)
    writeLocal(workspace, bone, local)
  }
}
