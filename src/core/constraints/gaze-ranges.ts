import { subtreeToModel } from '../posing/edit-pose'
import type { Workspace } from '../posing/workspace'
import { BONE_FLOATS, type Rig } from '../rig/rig'
import { intoBone } from './facing'
import { GIVE_UP_ANGLE, type Landmark } from './gaze'
import { fromBone, originOf, readRotation, writeRotation } from './joints'
import { Quat } from './quat'
import { Vec } from './vec'

/** Takes an angle of up to `input` radians to that share of `output`. */
export interface RangeMap {
  input: number
  output: number
}

/** How a VRM's eyes follow a line of sight. */
export interface GazeRanges {
  /** Whether the maps give radians for the eye bones, or weights for four expressions. */
  turnsBones: boolean
  head: number
  /** The left one and the right one; -1 for none. */
  eyes: readonly number[]
  /** Where the line of sight starts, in the head's space. */
  offset: readonly number[]
  /** The directions left, up and ahead at rest, in model space. */
  axes: readonly (readonly number[])[]
  inner: RangeMap
  outer: RangeMap
  down: RangeMap
  up: RangeMap
}

const sight = /* @__PURE__ */ new Vec()
const axis = /* @__PURE__ */ new Vec()
const origin = /* @__PURE__ */ new Vec()
const turn = /* @__PURE__ */ new Quat()
const other = /* @__PURE__ */ new Quat()
/** Towards the left, right, up and down, and for the eyes' inward turn to the left and right: each 0 or more. */
const mapped = /* @__PURE__ */ new Float64Array(6)
const angles = /* @__PURE__ */ new Float64Array(6)
const along = /* @__PURE__ */ new Float64Array(3)
const NO_LIMIT = { maxEyeAngle: Infinity }

/** One character's eyes, as its file maps a line of sight to them. */
export class RangedGaze {
  readonly ranges: GazeRanges
  /** The turn from straight ahead that tracks give the line of sight. */
  readonly keyed = new Quat().clear()
  /** Of the expressions for looking left, right, up and down. */
  readonly weights = new Float64Array(4)
  readonly #maps: RangeMap[]
  /** Left, up and ahead: in the head's space, and then in that of each eye's parent. */
  readonly #axes: Float64Array
  readonly #rest: Float64Array
  readonly #onWeights: () => void

  /** `onWeights` is called when {@link weights} may have changed. */
  constructor(rig: Rig, ranges: GazeRanges, onWeights: () => void) {
    const { head, eyes, axes, inner, outer, up, down } = ranges
    const bones = [head, ...eyes.map((eye) => rig.parents[eye] ?? head)]
    this.ranges = ranges
    this.#maps = [outer, outer, up, down, inner, inner]
    this.#axes = Float64Array.from(
      bones.flatMap((bone) => axes.flatMap((each) => [...intoBone(rig, bone, [...each])])),
    )
    this.#rest = rig.rest
    this.#onWeights = onWeights
  }

  /** Turns the eyes by what the tracks say, before the pose has matrices. */
  followKeys(workspace: Workspace): void {
    const { turnsBones, eyes } = this.ranges
    const { keyed, weights } = this
    if (keyed.x === 0 && keyed.y === 0 && weights[0] + weights[1] + weights[2] + weights[3] === 0) return
    sight.x = sight.y = 0
    sight.z = 1
    sight.rotate(keyed).write(along, 0)
    this.#map(NO_LIMIT, false)
    if (!turnsBones) {
      for (let i = 0; i < 4; i++) weights[i] = mapped[i]
      return this.#onWeights()
    }
    for (let side = 0; side < 2; side++) {
      if (eyes[side] < 0) continue
      this.#turnOf(side).multiply(turn, readRotation(workspace, eyes[side], other))
      writeRotation(workspace, eyes[side], turn)
    }
  }

  /** Aims the eyes at a target, from where the head is now. */
  aim(workspace: Workspace, target: Landmark, look: { weight: number; maxEyeAngle: number }): void {
    const { turnsBones, head, eyes, offset } = this.ranges
    fromBone(workspace, head, origin.read(offset, 0)).add(originOf(workspace, head, axis))
    sight.span(origin, target.locate(workspace, sight))
    for (let i = 0; i < 3; i++) {
      fromBone(workspace, head, axis.read(this.#axes, 3 * i)).normalize()
      along[i] = sight.x * axis.x + sight.y * axis.y + sight.z * axis.z
    }
    this.#map(look, true)
    if (!turnsBones) {
      for (let i = 0; i < 4; i++) this.weights[i] += (mapped[i] - this.weights[i]) * look.weight
      return this.#onWeights()
    }
    for (let side = 0; side < 2; side++) {
      const eye = eyes[side]
      if (eye < 0) continue
      this.#turnOf(side).multiply(turn, other.read(this.#rest, eye * BONE_FLOATS + 3))
      turn.multiply(turn, readRotation(workspace, eye, other).invert()).scale(look)
      writeRotation(workspace, eye, turn.multiply(turn, other.invert()))
      subtreeToModel(workspace, eye)
    }
  }

  /** Fills `mapped` from the line of sight in `along`. */
  #map(limit: { maxEyeAngle: number }, easesOff: boolean): void {
    const level = Math.sqrt(along[0] * along[0] + along[2] * along[2])
    const yaw = level > 0 ? Math.atan2(along[0], along[2]) : 0
    const rise = Math.atan2(along[1], level)
    const left = easesOff ? Math.min(1, (Math.PI - Math.abs(yaw)) / (Math.PI - GIVE_UP_ANGLE)) : 1
    angles[0] = angles[4] = yaw
    angles[1] = angles[5] = -yaw
    angles[2] = rise
    angles[3] = -rise
    for (let i = 0; i < 6; i++) {
      const { input, output } = this.#maps[i]
      // An expression has no angle of its own, so there the limit holds for the line of sight.
      const angle = this.ranges.turnsBones ? angles[i] : Math.min(angles[i], limit.maxEyeAngle)
      mapped[i] = Math.max(0, Math.min(angle / input, 1)) * output
      mapped[i] = Math.min(mapped[i], this.ranges.turnsBones ? limit.maxEyeAngle : 1)
      if (i !== 2 && i !== 3) mapped[i] *= left * left * (3 - 2 * left)
    }
  }

  /** Sets `turn` to an eye's yaw and then pitch, in its parent's space. */
  #turnOf(side: number): Quat {
    const at = 9 + 9 * side
    axis.read(this.#axes, at + 3).size = side === 0 ? mapped[0] - mapped[5] : mapped[4] - mapped[1]
    turn.around(axis)
    axis.read(this.#axes, at).size = mapped[3] - mapped[2]
    return turn.multiply(turn, other.around(axis))
  }
}
