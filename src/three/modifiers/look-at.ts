import { Gaze } from '../../core/constraints/gaze'
import type { GazeShape } from '../../core/constraints/gaze-bones'
import { checkNumber } from '../../core/errors'
import type { Solve } from '../../core/modifiers/solve'
import type { Input } from '../../core/time/input'
import type { Character } from '../character/character'
import type { Crowd } from '../crowd/crowd'
import { BuiltInModifier, type BuiltInOptions } from './built-in-modifier'
import { TargetReader, type Target } from './target'

/** What a {@link LookAt} watches, and with which bones. */
export interface LookAtOptions<BoneName extends string = string> extends BuiltInOptions, GazeShape<BoneName> {
  /** A point in world space or an object; or a ref or getter of either. */
  target?: Input<Target>
  /** How far `bone` may end up from where the animation points it, in radians. Default 1.3; π is no limit. */
  maxAngle?: number
  /** How much further the eyes may turn. Default 0.35. */
  maxEyeAngle?: number
}

export const MAX_ANGLE = 1.3
export const MAX_EYE_ANGLE = 0.35

/**
 * Turns a character's spine, neck, head and eyes to a target. As the target passes behind, the look eases back
 * to straight ahead and picks it up on the other side.
 *
 * @example
 * const look = new LookAt(hero, { target: ball })
 * look.weight = 0.5
 */
export class LookAt<BoneName extends string = string> extends BuiltInModifier<BoneName> {
  /** @internal */
  readonly turnsOnly = true
  readonly #gaze: Gaze
  readonly #target: TargetReader
  readonly #limits = { maxAngle: NaN, maxEyeAngle: NaN }

  constructor(
    character: Character<string, BoneName> | Crowd<string, BoneName>,
    options: LookAtOptions<NoInfer<BoneName>> = {},
  ) {
    super(character, options, 'model', 1)
    const make = (): Gaze => new Gaze(this.character.rig, options)
    // A solver keeps nothing between solves, and one that the rig's characters share stays in the cache.
    const isUsual = !options.spread && !options.eyes && !options.forward
    this.#gaze = isUsual
      ? this.character.workspace.share(`gaze ${JSON.stringify(options.bone)}`, make)
      : make()
    this.#target = new TargetReader("A look's target", this.character, options.target)
    this.maxAngle = options.maxAngle ?? MAX_ANGLE
    this.maxEyeAngle = options.maxEyeAngle ?? MAX_EYE_ANGLE
    this.modelSpace.add(this)
  }

  /** A point in world space or an object; or a ref or getter of either. */
  get target(): Input<Target> {
    return this.#target.input
  }

  set target(target: Input<Target> | undefined) {
    this.#target.input = target ?? null
  }

  /** How far the head may end up from where the animation points it, in radians. */
  get maxAngle(): number {
    return this.#limits.maxAngle
  }

  set maxAngle(angle: number) {
    this.#limit('maxAngle', angle)
  }

  /** How much further the eyes may turn. */
  get maxEyeAngle(): number {
    return this.#limits.maxEyeAngle
  }

  set maxEyeAngle(angle: number) {
    this.#limit('maxEyeAngle', angle)
  }

  /** @internal */
  apply({ workspace }: Solve): void {
    this.#gaze.weight = this.strength.weight
    this.#gaze.maxAngle = this.#limits.maxAngle
    this.#gaze.maxEyeAngle = this.#limits.maxEyeAngle
    if (this.strength.weight > 0 && this.#target.isPresent) this.#gaze.solve(workspace, this.#target)
  }

  /** @internal */
  protected read(): boolean {
    return this.#target.read(this.modelSpace)
  }

  #limit(which: 'maxAngle' | 'maxEyeAngle', angle: number): void {
    if (angle === this.#limits[which]) return
    this.#limits[which] = angle === Infinity ? angle : checkNumber(which, angle, 0)
    this.character.restructure()
  }
}
