import { mat4 } from 'gl-matrix'
import type { HumanBone } from '../humanoid/human-bones'
import { heap } from '../../kernel/heap'
import { SinewError } from '../errors'
import { subtreeToModel, writeLocal } from '../posing/edit-pose'
import type { Workspace } from '../posing/workspace'
import { BONE_FLOATS } from '../rig/rig'
import { multiplyRotations, normalizeRotation, rotationBetween } from '../rotation'
import { WHOLE } from '../time/moment'
import type { Solve } from './solve'

/** Relative to the bone's parent, or to the character's own object. */
export type Space = 'local' | 'model'

type Vector = { x: number; y: number; z: number }
type Rotation = Vector & { w: number }

const local = /* @__PURE__ */ new Float64Array(BONE_FLOATS)
const rotation = /* @__PURE__ */ local.subarray(3, 7)
const numbers = /* @__PURE__ */ new Float64Array(4)
const matrix = /* @__PURE__ */ new Float64Array(16)
const above = /* @__PURE__ */ new Float64Array(4)

/**
 * The pose that is being made, as a modifier reads and writes it. Bones go by name, humanoid name or index. three's
 * `Vector3` and `Quaternion` serve as values. It is valid during the modifier's call only.
 */
export class PoseView<Bone extends string = string> {
  /** The world time, or its timeline's, that the pose is for. */
  time = 0.5
  /** How far `time` lies past the last fixed step, from 0 to 1 of a step. */
  alpha = 0.5
  /** In a crowd, the instance that the pose is for. Otherwise -1. */
  instance = WHOLE
  /** @internal A flag for each bone that has been written. */
  readonly written: Uint8Array
  readonly #workspace: Workspace
  readonly #solve: Solve

  /** @internal */
  constructor(solve: Solve) {
    this.#solve = solve
    this.#workspace = solve.workspace
    this.written = new Uint8Array(solve.workspace.rig.size)
  }

  /** Writes a bone's position to `out`, and returns it. */
  getPosition<Out extends Vector>(bone: Bone | HumanBone | number, out: Out, space: Space = 'local'): Out {
    const at = this.#workspace.modelOf(this.#read(bone)) + 12
    return space === 'model' ? write(out, heap.f32, at) : write(out, local, 0)
  }

  /** Moves a bone, and so all below it. */
  setPosition(bone: Bone | HumanBone | number, position: Vector, space: Space = 'local'): void {
    const index = this.#read(bone)
    const parent = this.#workspace.rig.parents[index]
    read(position)
    if (space === 'model' && parent >= 0) {
      for (let i = 0; i < 16; i++) matrix[i] = heap.f32[this.#workspace.modelOf(parent) + i]
      // Under a parent that is scaled to nothing, every position is the same one.
      if (!mat4.invert(matrix, matrix)) return
      const { x, y, z } = position
      for (let c = 0; c < 3; c++)
        numbers[c] = matrix[c] * x + matrix[4 + c] * y + matrix[8 + c] * z + matrix[12 + c]
    }
    this.#write(index, 0, 3)
  }

  /** Writes a bone's rotation to `out`, and returns it. In model space it is the product of those down to it. */
  getQuaternion<Out extends Rotation>(
    bone: Bone | HumanBone | number,
    out: Out,
    space: Space = 'local',
  ): Out {
    this.#rotationAbove(this.#read(bone), space)
    multiplyRotations(numbers, above, rotation)
    out.w = numbers[3]
    return write(out, numbers, 0)
  }

  /** Turns a bone, and so all below it. */
  setQuaternion(bone: Bone | HumanBone | number, quaternion: Rotation, space: Space = 'local'): void {
    const index = this.#read(bone)
    this.#rotationAbove(index, space)
    read(quaternion)
    numbers[3] = quaternion.w
    // NaN is left for the check, and not taken for a rotation of no length.
    rotationBetween(numbers, above, numbers)
    if (Number.isFinite(numbers[3])) normalizeRotation(numbers)
    this.#write(index, 3, 4)
  }

  /** Writes a bone's local scale to `out`, and returns it. */
  getScale<Out extends Vector>(bone: Bone | HumanBone | number, out: Out): Out {
    this.#read(bone)
    return write(out, local, 7)
  }

  /** Scales a bone along its own axes, and so all below it. */
  setScale(bone: Bone | HumanBone | number, scale: Vector): void {
    const index = this.#read(bone)
    read(scale)
    this.#write(index, 7, 3)
  }

  /** Leaves the bone's transform in `local`, and returns its index. */
  #read(bone: Bone | HumanBone | number): number {
    if (!this.#solve.isOpen)
      throw new SinewError('invalid-value', "A pose was used after its modifier's call. Don't keep it.")
    const index = this.#workspace.rig.indexOf(bone)
    this.#solve.resume()
    this.#workspace.readLocal(index, local)
    return index
  }

  #write(bone: number, start: number, count: number): void {
    const workspace = this.#workspace
    for (let c = 0; c < count; c++) {
      local[start + c] = numbers[c]
      if (Math.abs(numbers[c]) < 1e30) continue
      const cause = `A modifier gave "${workspace.rig.names[bone]}" the number ${numbers[c]}`
      throw new SinewError('invalid-value', `${cause}. Give finite numbers.`)
    }
    this.written[bone] = 1
    writeLocal(workspace, bone, local)
    subtreeToModel(workspace, bone)
  }

  /** Leaves the rotation of the bone's parent in `above`. */
  #rotationAbove(bone: number, space: Space): void {
    const workspace = this.#workspace
    above.fill(0)[3] = 1
    for (let at = workspace.rig.parents[bone]; at >= 0 && space === 'model'; at = workspace.rig.parents[at]) {
      workspace.readLocal(at, local)
      multiplyRotations(above, rotation, above)
    }
    workspace.readLocal(bone, local)
  }
}

function read({ x, y, z }: Vector): void {
  numbers[0] = x
  numbers[1] = y
  numbers[2] = z
}

function write<Out extends Vector>(out: Out, from: Float32Array | Float64Array, at: number): Out {
  out.x = from[at]
  out.y = from[at + 1]
  out.z = from[at + 2]
  return out
}
