import { checkNumber, SinewError } from '../errors'
import type { Workspace } from '../posing/workspace'
import { BONE_FLOATS, type Rig } from '../rig/rig'
import { originOf, readRotation, writeRotation } from './joints'
import { ParentSpace } from './parent-space'
import { Quat } from './quat'
import { Vec } from './vec'

/**
 * How far a joint may turn from its rest pose, in radians: by one angle in any direction, or as a hinge about one
 * of the bone's own axes. A hinge with no `min` and `max` goes all the way round.
 */
export type JointLimit =
  number | { axis: readonly [x: number, y: number, z: number]; min?: number; max?: number }

const rotation = /* @__PURE__ */ new Quat()
const change = /* @__PURE__ */ new Quat()
const spare = /* @__PURE__ */ new Vec()

/** One joint of an iterated chain: its limit, and how turning it moves the tip. Vectors are in its parent's space. */
export class ChainJoint {
  readonly bone: number
  /** The turn that it is about to make, as its axis times its angle. */
  readonly step = new Vec()
  readonly #space = new ParentSpace()
  /** From the joint to the tip. */
  readonly #arm = new Vec()
  readonly #rest = new Quat()
  readonly #fromRest = new Quat()
  readonly #hinge: Vec | undefined = undefined
  readonly #least: number = -Math.PI
  readonly #most: number = Math.PI
  /** At its limit, the axis about which it can turn no further. */
  readonly #stop = new Vec()
  #atLimit = false
  #blocked = false

  constructor(rig: Rig, bone: number, limit: JointLimit = Math.PI) {
    const what = `The limit of "${rig.names[bone]}"`
    this.bone = bone
    this.#rest.read(rig.rest, bone * BONE_FLOATS + 3).normalize()
    this.#fromRest.multiply(this.#rest, change.clear()).invert()
    if (typeof limit !== 'object' || limit === null) {
      this.#most = checkNumber(what, limit, 0)
      return
    }
    const { axis, min = -Math.PI, max = Math.PI } = limit
    this.#hinge = new Vec()
      .read(Float64Array.from(axis ?? []), 0)
      .rotate(this.#rest)
      .normalize()
    if (!(this.#hinge.size > 0 && this.#hinge.size < Infinity))
      throw new SinewError(
        'invalid-value',
        `${what} has the axis [${String(axis)}]. Give a direction, such as [1, 0, 0].`,
      )
    this.#least = checkNumber(`${what}: min`, min)
    this.#most = checkNumber(`${what}: max`, max, min)
  }

  /** Makes the {@link step}, as far as the limit lets it. */
  advance(workspace: Workspace): void {
    rotation.multiply(
      change.around(spare.copy(this.step).normalize()),
      readRotation(workspace, this.bone, rotation),
    )
    change.multiply(rotation, this.#fromRest).normalize()
    if (this.#hinge) this.#limitHinge(this.#hinge)
    else this.#limitAngle()
    writeRotation(workspace, this.bone, rotation.multiply(change, this.#rest))
  }

  /** Takes its bearings in the placed pose. */
  measure(workspace: Workspace, tip: Vec): void {
    this.#space.load(workspace, this.bone)
    this.#space.enter(this.#arm.span(originOf(workspace, this.bone, spare), tip))
    this.#blocked = false
  }

  /** Sets the {@link step} to its answer to a model-space pull on the tip: the Jacobian's transpose. */
  yieldTo(pull: Vec): void {
    const { step } = this
    const hinge = this.#hinge
    step.cross(this.#arm, this.#space.feel(spare.copy(pull)))
    if (hinge) step.span(spare.copy(step).flatten(hinge), step)
    if (this.#blocked) step.flatten(this.#stop)
  }

  /** Adds how the {@link step} would move the tip in model space: the Jacobian. */
  addMotion(sum: Vec): void {
    sum.add(this.#space.leave(spare.cross(this.step, this.#arm)))
  }

  /** Gives up the way that the {@link step} goes, if that is through its limit. Returns whether it did. */
  block(): boolean {
    const { x, y, z } = this.#stop
    if (this.#blocked || !this.#atLimit) return false
    return (this.#blocked = this.step.x * x + this.step.y * y + this.step.z * z > 0)
  }

  #limitHinge(hinge: Vec): void {
    const middle = (this.#least + this.#most) / 2
    const half = (this.#most - this.#least) / 2
    // Measured from the middle of the range, so that the seam of the angle lies as far from it as can be.
    let angle =
      2 * Math.atan2(change.x * hinge.x + change.y * hinge.y + change.z * hinge.z, change.w) - middle
    angle -= 2 * Math.PI * Math.round(angle / (2 * Math.PI))
    this.#atLimit = half < Math.PI && Math.abs(angle) > half - 1e-6
    this.#stop.x = angle < 0 ? -hinge.x : hinge.x
    this.#stop.y = angle < 0 ? -hinge.y : hinge.y
    this.#stop.z = angle < 0 ? -hinge.z : hinge.z
    hinge.size = middle + Math.max(-half, Math.min(half, angle))
    change.around(hinge)
  }

  #limitAngle(): void {
    const stop = this.#stop
    stop.x = change.w < 0 ? -change.x : change.x
    stop.y = change.w < 0 ? -change.y : change.y
    stop.z = change.w < 0 ? -change.z : change.z
    const angle = 2 * Math.atan2(stop.normalize().size, Math.abs(change.w))
    this.#atLimit = this.#most < Math.PI && angle > this.#most - 1e-6
    stop.size = this.#most
    if (angle > this.#most) change.around(stop)
  }
}
