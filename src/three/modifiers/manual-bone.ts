import type { HumanBone } from '../../core/humanoid/human-bones'
import { readRotation as readJoint } from '../../core/constraints/joints'
import { Quat } from '../../core/constraints/quat'
import { readTriple, type Triple } from '../../core/constraints/triple'
import { Vec } from '../../core/constraints/vec'
import { checkChoice, SinewError } from '../../core/errors'
import { warn } from '../../core/logger'
import type { Solve } from '../../core/modifiers/solve'
import { subtreeToModel, writeLocal } from '../../core/posing/edit-pose'
import type { Workspace } from '../../core/posing/workspace'
import { lineage, PART_STARTS } from '../../core/rig/hierarchy'
import { BONE_FLOATS } from '../../core/rig/rig'
import { isLive, readInput, type Input } from '../../core/time/input'
import type { Character } from '../character/character'
import type { Crowd } from '../crowd/crowd'
import { BuiltInModifier, type BuiltInOptions } from './built-in-modifier'
import { turnInWorld, worldToStep } from './place-in-world'
import { readRotation, type Rotation } from './read-rotation'

export type { Rotation }

/** Which bone a {@link ManualBone} sets, and to what. A part that is left out, or empty, stays animated. */
export interface ManualBoneOptions<BoneName extends string = string> extends BuiltInOptions {
  /** The bone, by name or index. */
  name: BoneName | HumanBone | number
  /** Relative to the bone's parent, in the parent's units, unless `space` is `'world'`. */
  position?: Input<Triple>
  /** Relative to the bone's parent, unless `mode` is `'add'` or `space` is `'world'`. */
  rotation?: Input<Rotation>
  /** A factor for each axis, or one for all three. */
  scale?: Input<Triple | number>
  /**
   * `'override'` replaces the animated parts. `'add'` adds to the position, turns about the bone's own axes and
   * multiplies the scale. Default `'override'`.
   */
  mode?: 'override' | 'add'
  /**
   * With `'world'`, `position` and `rotation` are in world space, as a physics engine gives them, and `'add'` moves and
   * turns along the world's axes. Such bones are set after the others, parents first. Default `'local'`.
   */
  space?: 'local' | 'world'
}

type Part = 'position' | 'rotation' | 'scale'
type Value = Triple | Rotation | number

const PARTS = ['position', 'rotation', 'scale'] as const
const FORMS = ['3 finite numbers', '3 Euler angles or the 4 numbers of a quaternion', '1 or 3 finite numbers']
const given = /* @__PURE__ */ new Float64Array(BONE_FLOATS)
const local = /* @__PURE__ */ new Float64Array(BONE_FLOATS)
const triple = /* @__PURE__ */ new Vec()
const turn = /* @__PURE__ */ new Quat()
const other = /* @__PURE__ */ new Quat()

/** Leaves one part's numbers in `given`. Returns whether they are usable. */
function readPart(part: number, value: Value): boolean {
  if (typeof value === 'number') {
    given[7] = given[8] = given[9] = value
    return part === 2 && Math.abs(value) < 1e30
  }
  if (!(part === 1 ? readRotation(value, turn) : readTriple(value, triple))) return false
  if (part === 1) turn.write(given, 3)
  else triple.write(given, PART_STARTS[part])
  return true
}

/**
 * Sets one bone by hand, over whatever plays. It starts from the animated pose on each frame, so nothing piles up.
 *
 * @example
 * const jaw = new ManualBone(hero, { name: 'Jaw', mode: 'add', rotation: [0.2, 0, 0] })
 */
export class ManualBone<BoneName extends string = string> extends BuiltInModifier<BoneName> {
  /** @internal */
  declare readonly order: number
  readonly #bone: number
  readonly #adds: boolean
  readonly #inputs: (Input<Value> | undefined)[] = [undefined, undefined, undefined]
  readonly #present = [false, false, false]
  readonly #numbers = new Float64Array(BONE_FLOATS)
  /** The count of the character's moves when it was last read. */
  #placeVersion = -1

  constructor(
    character: Character<string, BoneName> | Crowd<string, BoneName>,
    options: ManualBoneOptions<NoInfer<BoneName>>,
  ) {
    const isInWorld = checkChoice('space', options.space ?? 'local', ['local', 'world']) === 'world'
    super(character, options, isInWorld ? 'model' : 'local', 0)
    this.#bone = this.character.rig.indexOf(options.name)
    // Before planted feet; and after the bones above it, which would carry it off its place.
    if (isInWorld) this.order = options.order ?? -1 / lineage(this.character.rig, this.#bone).length
    this.#adds = checkChoice('mode', options.mode ?? 'override', ['override', 'add']) === 'add'
    for (const part of PARTS) this.#set(part, options[part])
    this.modelSpace.add(this)
  }

  /** Relative to the bone's parent, or in the world. `undefined` leaves it to the animation. */
  get position(): Input<Triple> | undefined {
    return this.#inputs[0] as Input<Triple> | undefined
  }

  set position(position: Input<Triple> | undefined) {
    this.#set('position', position)
  }

  /** Euler angles or a quaternion. */
  get rotation(): Input<Rotation> | undefined {
    return this.#inputs[1] as Input<Rotation> | undefined
  }

  set rotation(rotation: Input<Rotation> | undefined) {
    this.#set('rotation', rotation)
  }

  /** One factor, or one for each axis. */
  get scale(): Input<Triple | number> | undefined {
    return this.#inputs[2]
  }

  set scale(scale: Input<Triple | number> | undefined) {
    this.#set('scale', scale)
  }

  /** @internal */
  get turnsOnly(): boolean {
    return this.#inputs[0] === undefined && this.#inputs[2] === undefined
  }

  /** @internal */
  apply({ workspace }: Solve): void {
    const { weight } = this.strength
    const numbers = this.#numbers
    const adds = this.#adds
    if (!(weight > 0)) return
    workspace.readLocal(this.#bone, local)
    for (let c = 7; c < 10 && this.#present[2]; c++)
      local[c] += (numbers[c] * (adds ? local[c] : 1) - local[c]) * weight
    if (this.space === 'model') return this.#applyInWorld(workspace)
    for (let c = 0; c < 3 && this.#present[0]; c++) local[c] += (numbers[c] - (adds ? 0 : local[c])) * weight
    if (this.#present[1]) {
      turn.read(numbers, 3)
      if (!adds) turn.multiply(other.read(local, 3).invert(), turn)
      turn.multiply(other.read(local, 3), turn.scale(this.strength)).write(local, 3)
    }
    writeLocal(workspace, this.#bone, local)
  }

  /** @internal */
  protected read(): boolean {
    let changed = false
    for (let part = 0; part < 3; part++) {
      const value = readInput(this.#inputs[part])
      const isGiven = value !== undefined && value !== null
      const present = isGiven && readPart(part, value)
      if (isGiven && !present) warn(`A bone's ${PARTS[part]} is not ${FORMS[part]}. It counts as empty.`)
      if (present !== this.#present[part]) changed = true
      this.#present[part] = present
      for (let c = PART_STARTS[part]; present && c < PART_STARTS[part + 1]; c++) {
        if (given[c] !== this.#numbers[c]) changed = true
        this.#numbers[c] = given[c]
      }
    }
    if (this.space === 'local') return changed
    const before = this.#placeVersion
    this.modelSpace.update()
    return (this.#placeVersion = this.modelSpace.version) !== before || changed
  }

  /** Goes on from the transform in `local`. */
  #applyInWorld(workspace: Workspace): void {
    const { modelSpace, strength } = this
    const bone = this.#bone
    // A character that is scaled to nothing is nowhere in the world.
    if (modelSpace.toModel.elements[15] === 0) return
    if (this.#present[0]) {
      const step = worldToStep(workspace, bone, modelSpace, triple.read(this.#numbers, 0), this.#adds)
      local[0] += step.x * strength.weight
      local[1] += step.y * strength.weight
      local[2] += step.z * strength.weight
    }
    if (this.#present[1]) {
      writeLocal(workspace, bone, local)
      if (this.#present[2]) subtreeToModel(workspace, bone)
      turnInWorld(workspace, bone, modelSpace, turn.read(this.#numbers, 3), this.#adds)
      turn.multiply(other.read(local, 3).invert(), readJoint(workspace, bone, turn))
      turn.multiply(other.read(local, 3), turn.scale(strength)).write(local, 3)
    }
    writeLocal(workspace, bone, local)
    subtreeToModel(workspace, bone)
  }

  #set(name: Part, input: Input<Value> | undefined): void {
    const part = PARTS.indexOf(name)
    if (input === this.#inputs[part]) return
    if (input !== undefined && input !== null && !isLive(input) && !readPart(part, input)) {
      const what = `The ${name} of "${this.character.rig.names[this.#bone]}"`
      const shown = typeof input === 'number' ? input : JSON.stringify(input)
      throw new SinewError('invalid-value', `${what} is ${shown}. Give ${FORMS[part]}.`)
    }
    const { turnsOnly } = this
    this.character.edit()
    this.#inputs[part] = input
    // The bounds that culling uses hold only while bones do no more than turn.
    if (turnsOnly !== this.turnsOnly) this.character.restructure()
  }
}
