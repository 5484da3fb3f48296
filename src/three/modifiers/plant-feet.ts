import type { HumanBone } from '../../core/humanoid/human-bones'
import { facingOf, isBelow } from '../../core/constraints/facing'
import { ParentSpace } from '../../core/constraints/parent-space'
import { Vec } from '../../core/constraints/vec'
import { SinewError } from '../../core/errors'
import { humanoidOf } from '../../core/humanoid/humanoid'
import type { Solve } from '../../core/modifiers/solve'
import { subtreeToModel, writeLocal } from '../../core/posing/edit-pose'
import type { Workspace } from '../../core/posing/workspace'
import { BONE_FLOATS, type Rig } from '../../core/rig/rig'
import { LAST_FRAME } from '../../core/time/moment'
import type { Character } from '../character/character'
import type { Crowd } from '../crowd/crowd'
import { FootLock } from './foot-lock'
import type { Ground } from './foothold'
import { Leg } from './leg'
import { BuiltInModifier, type BuiltInOptions } from './built-in-modifier'

export type { Ground }

/** How {@link PlantFeet} stands a character on the ground. Give `ground`, `lock` or both. */
export interface PlantFeetOptions<BoneName extends string = string> extends BuiltInOptions {
  /** The ground's height at a place, all in world space. It is called several times a frame for each foot. */
  ground?: Ground
  /**
   * Holds each foot where it landed until the clip lifts it, however the character moves. A foot that the leg can
   * no longer reach takes a step. Not for a crowd. Default false.
   */
  lock?: boolean
  /** The bones at the ends of the legs. Default: a humanoid's feet. */
  feet?: readonly (BoneName | HumanBone | number)[]
}

const NO_GROUND: Ground = () => null
const isHeld = (lock: FootLock): boolean => lock.isHeld

const local = /* @__PURE__ */ new Float64Array(BONE_FLOATS)
const space = /* @__PURE__ */ new ParentSpace()
const shift = /* @__PURE__ */ new Vec()

function humanFeet(rig: Rig): number[] {
  const feet = (['leftFoot', 'rightFoot'] as const).flatMap((part) => humanoidOf(rig).get(part) ?? [])
  if (feet.length === 2) return feet
  throw new SinewError(
    'unmapped-rig',
    `"${rig.name}" has no bones known as leftFoot and rightFoot. Name them in \`feet\`.`,
  )
}

/** The bone that carries every leg, and a humanoid's trunk too; -1 if there is none. */
function findHips(rig: Rig, legs: Leg[]): number {
  const head = humanoidOf(rig).get('head')
  const carried = [...legs.map(({ limb }) => limb.joints[0]), ...(head === undefined ? [] : [head])]
  let hips = rig.parents[carried[0]] ?? -1
  while (hips >= 0 && !carried.every((bone) => isBelow(rig, bone, hips))) hips = rig.parents[hips]
  return hips
}

/**
 * Stands a character on uneven ground. Each foot keeps the height above the ground that the animation gives it
 * above the character's origin, and tilts with the slope; the hips follow the lowest foot. With `lock`, a foot that
 * is on the ground does not slide.
 *
 * @example
 * new PlantFeet(hero, { ground: (x, z) => terrain.heightAt(x, z), lock: true })
 */
export class PlantFeet<BoneName extends string = string> extends BuiltInModifier<BoneName> {
  readonly #legs: Leg[]
  readonly #hips: number
  readonly #up: Vec
  readonly #locks: FootLock[] = []
  #ground = NO_GROUND
  /** The version of the model space in which the footholds were found, or -1. */
  #version = -1
  #lastRead = -1
  /** A callback that casts rays can make characters pose, this one included. */
  #isAsking = false
  #wasReentered = false

  constructor(
    character: Character<string, BoneName> | Crowd<string, BoneName>,
    options: PlantFeetOptions<NoInfer<BoneName>>,
  ) {
    super(character, options, 'model', 0)
    const { rig } = this.character
    this.#legs = (options.feet ?? humanFeet(rig)).map(
      (foot) => new Leg(this.character.workspace, rig.indexOf(foot)),
    )
    this.#hips = findHips(rig, this.#legs)
    this.#up = new Vec().read(Float64Array.from(facingOf(rig).up), 0)
    this.ground = options.ground
    if (options.lock) this.#makeLocks()
    else if (options.ground === undefined)
      throw new SinewError(
        'invalid-value',
        'ground is undefined. Give a function from x and z to a height, or `lock`, or both.',
      )
    this.modelSpace.add(this)
  }

  /** The ground's height at a place, all in world space. Without one, it gives `null` everywhere. */
  get ground(): Ground {
    return this.#ground
  }

  set ground(given: Ground | undefined) {
    const ground = given === undefined ? NO_GROUND : given
    if (typeof ground !== 'function')
      throw new SinewError(
        'invalid-value',
        `ground is ${String(ground)}. Give a function from x and z to a height.`,
      )
    if (ground !== this.#ground) this.character.edit()
    this.#ground = ground
  }

  /** @internal */
  apply(solve: Solve): void {
    const { workspace } = solve
    const { modelSpace } = this
    const legs = this.#legs
    if (this.#isAsking) this.#wasReentered = true
    if (this.#isAsking || legs.length === 0) return
    // Other moments, such as springs' steps, borrow the locks as the frame left them.
    if (solve.moment === LAST_FRAME) this.#updateLocks()
    if (!(this.strength.weight > 0)) return
    for (let i = 0; i < legs.length; i++) {
      legs[i].weight = this.strength.weight
      legs[i].locate(workspace, modelSpace, this.#up)
    }
    this.#version = modelSpace.version
    this.#ask()
    solve.resume()

    let lowest = legs[0].hold
    for (let i = 0; i < legs.length; i++) {
      legs[i].hold.settle(modelSpace, this.#up, legs[i])
      if (legs[i].hold.rise < lowest.rise) lowest = legs[i].hold
    }
    if (this.#hips >= 0) this.#moveHips(workspace, lowest.lift)
    for (let i = 0; i < legs.length; i++) legs[i].plant(workspace, this.#up)
  }

  /** @internal */
  protected read(): boolean {
    if (this.#isAsking) return false
    this.modelSpace.update()
    const { clock } = this.strength.fader
    const { version } = this.modelSpace
    // A move after the frame may start a step, when a demand canvas has already chosen to sleep.
    if (this.#locks.length > 0 && this.#lastRead !== version) clock.root.onEdit?.()
    this.#lastRead = version
    clock.sync()
    for (let i = 0; i < this.#locks.length; i++) if (this.#locks[i].isBehind(clock)) return true
    return this.#version !== version || this.#ask()
  }

  /** @internal */
  override steadyFor(): number {
    const { clock } = this.strength.fader
    for (let i = 0; i < this.#locks.length; i++)
      if (clock.rate !== 0 && this.#locks[i].isReturning(clock)) return 0
    return super.steadyFor()
  }

  #makeLocks(): void {
    if (this.character.instanceSet)
      throw new SinewError(
        'unsupported',
        "A crowd's feet can't be locked. Leave out PlantFeet's `lock`, or use a <Skeleton> for those that need it.",
      )
    for (const leg of this.#legs)
      this.#locks.push((leg.lock = new FootLock(this.character, leg.limb, leg.length)))
  }

  #updateLocks(): void {
    const locks = this.#locks
    const isOn = this.strength.weight > 0
    for (let i = 0; i < locks.length; i++) {
      if (isOn) locks[i].begin(this.strength.fader.clock)
      else locks[i].forget()
    }
    for (let i = 0; isOn && i < locks.length; i++) locks[i].update(this.modelSpace, locks.every(isHeld))
  }

  /** Returns whether the pose must be made again. */
  #ask(): boolean {
    let changed = false
    this.#isAsking = true
    this.#wasReentered = false
    try {
      for (let i = 0; i < this.#legs.length; i++) if (this.#legs[i].hold.feel(this.#ground)) changed = true
    } finally {
      this.#isAsking = false
    }
    return changed || this.#wasReentered
  }

  #moveHips(workspace: Workspace, lift: Vec): void {
    let drop = 0
    for (let i = 0; i < this.#locks.length; i++)
      drop = Math.max(drop, this.#locks[i].drop * this.strength.weight)
    shift.x = lift.x - this.#up.x * drop
    shift.y = lift.y - this.#up.y * drop
    shift.z = lift.z - this.#up.z * drop
    if (shift.x === 0 && shift.y === 0 && shift.z === 0) return
    space.load(workspace, this.#hips)
    space.enter(shift)
    workspace.readLocal(this.#hips, local)
    local[0] += shift.x
    local[1] += shift.y
    local[2] += shift.z
    writeLocal(workspace, this.#hips, local)
    subtreeToModel(workspace, this.#hips)
  }
}
