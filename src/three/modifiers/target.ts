import { Matrix4, type Object3D } from 'three'
import { fromBone, originOf } from '../../core/constraints/joints'
import { readTriple, type Triple } from '../../core/constraints/triple'
import { Vec } from '../../core/constraints/vec'
import { SinewError } from '../../core/errors'
import { warn } from '../../core/logger'
import type { Workspace } from '../../core/posing/workspace'
import { isLive, readInput, type Input } from '../../core/time/input'
import type { Character } from '../character/character'
import type { ModelSpace } from './model-space'
import { matrixWithin, poseCarriers } from './scene-matrices'

/** A point in world space, or an object to follow. With `null`, the animation is left alone. */
export type Target = Triple | Object3D | null

const matrix = /* @__PURE__ */ new Matrix4()
const point = /* @__PURE__ */ new Vec()

const isObject = (value: Triple | Object3D): value is Object3D => (value as Object3D).isObject3D === true

/** The bone that one of the character's own scene nodes follows, or -1. */
function boneOf({ renderer }: Character, node: Object3D): number {
  const { parts } = renderer
  for (let i = 0; i < parts.length; i++)
    if (parts[i].object === node && !parts[i].palette) return parts[i].node
  return renderer.liveBones?.boneOf(node) ?? -1
}

/**
 * Follows a target. One that hangs on the character's own bone is kept relative to that bone, so that it is found
 * in the pose that is being made and not in the last one.
 */
export class TargetReader {
  /** Whether there was a target at the last read. */
  isPresent = false
  /** Whether that target has axes, as an object does. */
  hasAxes = false
  readonly #what: string
  readonly #character: Character
  /** Its position, then its z and y axes: in the space of `#bone`, or in model space. */
  readonly #numbers = Array.from({ length: 9 }, () => NaN)
  #bone = -1
  #input: Input<Target> = null
  #isLive = false
  #changed = false

  constructor(what: string, character: Character, input: Input<Target> = null) {
    this.#what = what
    this.#character = character
    this.input = input
  }

  get input(): Input<Target> {
    return this.#input
  }

  set input(input: Input<Target>) {
    if (input === this.#input) return
    if (input !== null && !isLive(input) && !isObject(input) && !readTriple(input, point)) {
      const way = 'Give three finite numbers, a Vector3 or an Object3D, or a ref or getter of one'
      throw new SinewError('invalid-value', `${this.#what} is ${JSON.stringify(input)}. ${way}.`)
    }
    this.#character.edit()
    this.#input = input
    this.#isLive = isLive(input)
  }

  /** Returns whether it has changed, as the character sees it. */
  read(modelSpace: ModelSpace): boolean {
    const value = (this.#isLive ? readInput(this.#input) : this.#input) as Target | undefined
    const { isPresent, hasAxes } = this
    const bone = this.#bone
    this.#changed = this.isPresent = false
    if (value === null || value === undefined) return isPresent
    modelSpace.update()
    this.#bone = -1
    this.hasAxes = isObject(value)
    this.isPresent = isObject(value)
      ? this.#readObject(value, modelSpace)
      : this.#readPoint(value, modelSpace)
    if (!this.isPresent) warn(`${this.#what} is not a point with finite coordinates. It counts as empty.`)
    // A character that is scaled to nothing has no space for a target to be in.
    if (modelSpace.toModel.elements[15] === 0) this.isPresent = false
    return this.#changed || isPresent !== this.isPresent || hasAxes !== this.hasAxes || bone !== this.#bone
  }

  /** Where it is in model space. */
  locate(workspace: Workspace, out: Vec): Vec {
    this.#direction(workspace, 0, out)
    return this.#bone < 0 ? out : out.add(originOf(workspace, this.#bone, point))
  }

  /** Its z and y axes in model space. */
  readAxes(workspace: Workspace, z: Vec, y: Vec): void {
    this.#direction(workspace, 3, z)
    this.#direction(workspace, 6, y)
  }

  #direction(workspace: Workspace, at: number, out: Vec): void {
    out.read(this.#numbers, at)
    if (this.#bone >= 0) fromBone(workspace, this.#bone, out)
  }

  #readPoint(value: Triple, { toModel }: ModelSpace): boolean {
    if (!readTriple(value, point)) return false
    const { x, y, z } = point.transform(toModel.elements)
    const numbers = this.#numbers
    this.#changed = x !== numbers[0] || y !== numbers[1] || z !== numbers[2]
    point.write(numbers, 0)
    return Math.abs(x + y + z) < Infinity
  }

  #readObject(object: Object3D, { toModel }: ModelSpace): boolean {
    const root = this.#character.object
    if (poseCarriers(object, root)) {
      let carrier = object
      while (carrier !== root && (this.#bone = boneOf(this.#character, carrier)) < 0)
        carrier = carrier.parent!
      matrixWithin(object, carrier, matrix)
    } else matrixWithin(object, null, matrix).premultiply(toModel)
    let total = 0
    for (let i = 0; i < 9; i++) {
      const value = matrix.elements[12 - 4 * ((i / 3) | 0) + (i % 3)]
      if (value !== this.#numbers[i]) this.#changed = true
      this.#numbers[i] = value
      total += Math.abs(value)
    }
    return total < 1e30
  }
}
