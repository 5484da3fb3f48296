import { checkNumber } from '../../core/errors'
import type { PoseStep } from '../../core/modifiers/modifier'
import { ModifierWeight } from '../../core/modifiers/modifier-weight'
import type { Solve } from '../../core/modifiers/solve'
import type { Clock } from '../../core/time/clock'
import type { Input, PerInstance } from '../../core/time/input'
import type { Moment } from '../../core/time/moment'
import type { Character } from '../character/character'
import { characterOf } from '../character/character-of'
import type { Crowd } from '../crowd/crowd'
import { ModelSpace } from './model-space'

/** What every built-in modifier takes. */
export interface BuiltInOptions {
  /** From 0, which leaves the animation alone, to 1. A crowd's array of them does not fade. Default 1. */
  weight?: PerInstance<Input<number>>
  /** How long each change of `weight` takes. Default 0. */
  fade?: number
  /**
   * Lower runs first, and equal ones in the order that they were made. Default: 0 for planted feet, 1 for a look,
   * 2 for a reach and 4 for springs. Bones that are set by hand come before all of these, and are ordered among
   * themselves.
   */
  order?: number
  /** A `Timeline` for `fade`, and for springs' steps, to run on. Default: the stage's clock. */
  clock?: Clock
}

/** Something that changes a character's animated pose, from when it is made until it is disposed of. */
export abstract class BuiltInModifier<BoneName extends string = string> {
  /** @internal */
  readonly space: PoseStep['space']
  /** @internal */
  readonly order: number
  /** @internal */
  protected readonly character: Character
  /** @internal */
  protected readonly modelSpace: ModelSpace
  /** @internal */
  protected readonly strength: ModifierWeight

  /** @internal */
  constructor(
    subject: Character<string, BoneName> | Crowd<string, BoneName>,
    options: BuiltInOptions,
    space: PoseStep['space'],
    order: number,
  ) {
    const character = characterOf(subject)
    this.character = character
    this.modelSpace = ModelSpace.of(character)
    this.space = space
    this.order = checkNumber('order', options.order ?? order)
    this.strength = new ModifierWeight(options.clock ?? character.director.clock)
    this.fade = options.fade ?? 0
    this.weight = options.weight ?? 1
  }

  /** From 0, which leaves the animation alone, to 1: a number, a ref or a getter; in a crowd, also an array. */
  get weight(): PerInstance<Input<number>> {
    return this.strength.input
  }

  set weight(weight: PerInstance<Input<number>>) {
    if (weight === this.strength.input) return
    this.strength.set(weight, !!this.character.instanceSet)
    this.character.edit()
  }

  /** How long each change of `weight` takes. */
  get fade(): number {
    return this.strength.fader.fade
  }

  set fade(fade: number) {
    this.strength.setFade(fade)
  }

  /** Gives the bones back to the animation. Disposing of the character does this too. */
  dispose(): void {
    this.modelSpace.remove(this)
  }

  /** @internal */
  poll(moment: Moment): boolean {
    const hasChanged = this.strength.poll(moment)
    return (this.strength.weight > 0 && this.read()) || hasChanged
  }

  /** @internal */
  pollWeight(): void {
    this.strength.fader.read()
  }

  /** @internal */
  steadyFor(): number {
    return this.strength.steadyFor()
  }

  /** @internal */
  abstract apply(pose: Solve): void

  /** @internal Reads the live inputs, and returns whether any has changed. */
  protected abstract read(): boolean
}
