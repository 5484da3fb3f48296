import type { HumanBone } from '../../core/humanoid/human-bones'
import { Goal } from '../../core/constraints/goal'
import { fromBone, orientBone, Z_AND_Y } from '../../core/constraints/joints'
import { Limb, type LimbShape } from '../../core/constraints/limb'
import { Rotations } from '../../core/constraints/rotations'
import { Vec } from '../../core/constraints/vec'
import { checkChoice } from '../../core/errors'
import type { Solve } from '../../core/modifiers/solve'
import { subtreeToModel } from '../../core/posing/edit-pose'
import type { Input } from '../../core/time/input'
import type { Character } from '../character/character'
import type { Crowd } from '../crowd/crowd'
import { BuiltInModifier, type BuiltInOptions } from './built-in-modifier'
import { TargetReader, type Target } from './target'

/** Which bone a {@link Reach} moves, where to, and how. */
export interface ReachOptions<BoneName extends string = string> extends BuiltInOptions, LimbShape<BoneName> {
  /** The bone whose origin is to meet the target: a hand, a foot, the tip of a tail. */
  bone: BoneName | HumanBone | number
  /** A point in world space or an object; or a ref or getter of either. */
  target?: Input<Target>
  /** What the elbow or knee points at, given as `target` is. Default: it bends as the animation does. */
  pole?: Input<Target>
  /**
   * How `bone` itself is turned: along with the `'limb'`, as the `'animation'` has it in model space, or with its
   * axes on those of the `'target'` object. Default `'limb'`.
   */
  orient?: 'limb' | 'animation' | 'target'
}

const goal = /* @__PURE__ */ new Goal()
const z = /* @__PURE__ */ new Vec()
const y = /* @__PURE__ */ new Vec()

/**
 * Inverse kinematics: turns the joints above a bone until it is at the target, or as near as they can bring it.
 *
 * @example
 * const grip = new Reach(hero, { bone: 'RightHand', target: handle, weight: 0, fade: 0.2 })
 * grip.weight = 1
 */
export class Reach<BoneName extends string = string> extends BuiltInModifier<BoneName> {
  /** @internal */
  readonly turnsOnly = true
  readonly #limb: Limb
  readonly #animated: Rotations
  readonly #target: TargetReader
  readonly #pole: TargetReader
  /** Whether it has ever had one. Most never do, and need not touch the reader. */
  #hasPole = false
  readonly #orient: ReachOptions['orient']

  constructor(
    character: Character<string, BoneName> | Crowd<string, BoneName>,
    options: ReachOptions<NoInfer<BoneName>>,
  ) {
    super(character, options, 'model', 2)
    this.#limb = Limb.of(this.character.workspace, this.character.rig.indexOf(options.bone), options)
    this.#animated = new Rotations([...this.#limb.joints, this.#limb.tip])
    this.#orient = checkChoice('orient', options.orient ?? 'limb', ['limb', 'animation', 'target'])
    this.#target = new TargetReader("A reach's target", this.character, options.target)
    this.#pole = new TargetReader("A reach's pole", this.character)
    this.pole = options.pole
    this.modelSpace.add(this)
  }

  /** A point in world space or an object; or a ref or getter of either. */
  get target(): Input<Target> {
    return this.#target.input
  }

  set target(target: Input<Target> | undefined) {
    this.#target.input = target ?? null
  }

  /** What the elbow or knee points at. */
  get pole(): Input<Target> {
    return this.#pole.input
  }

  set pole(pole: Input<Target> | undefined) {
    this.#pole.input = pole ?? null
    this.#hasPole ||= this.#pole.input !== null
  }

  /** @internal */
  apply({ workspace }: Solve): void {
    const { strength } = this
    const target = this.#target
    if (!(strength.weight > 0 && target.isPresent)) return
    const { tip } = this.#limb
    target.locate(workspace, goal.target)
    goal.hasPole = this.#hasPole && this.#pole.isPresent
    if (goal.hasPole) this.#pole.locate(workspace, goal.pole)
    const orients = this.#orient === 'animation' || (this.#orient === 'target' && target.hasAxes)
    if (this.#orient === 'animation') {
      fromBone(workspace, tip, z.read(Z_AND_Y, 0))
      fromBone(workspace, tip, y.read(Z_AND_Y, 3))
    } else if (orients) target.readAxes(workspace, z, y)

    if (strength.weight < 1) this.#animated.save(workspace)
    this.#limb.solve(workspace, goal)
    if (orients) orientBone(workspace, tip, Z_AND_Y, z, y)
    if (strength.weight < 1) this.#animated.blend(workspace, strength)
    else if (orients) subtreeToModel(workspace, tip)
  }

  /** @internal */
  protected read(): boolean {
    const moved = this.#target.read(this.modelSpace)
    return (this.#hasPole && this.#pole.read(this.modelSpace)) || moved
  }
}
