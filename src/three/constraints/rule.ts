import type { Gaze } from '../../core/constraints/gaze'
import type { Limb } from '../../core/constraints/limb'
import { checkNumber, SinewError } from '../../core/errors'
import type { Constraint } from '../../core/posing/constraint'
import type { Workspace } from '../../core/posing/workspace'
import type { Clock } from '../../core/time/clock'
import { Fader } from '../../core/time/fader'
import { isPerInstance, selected, type Input, type PerInstance } from '../../core/time/input'
import { Character } from '../character/character'
import type { Crowd } from '../crowd/crowd'
import { Placement } from './placement'
import type { Target } from './target'

/** What every rule on a character's bones takes. */
export interface RuleOptions {
  /** From 0, which leaves the animation alone, to 1. A crowd's array of them does not fade. Default 1. */
  weight?: PerInstance<Input<number>>
  /** How long each change of `weight` takes. Default 0. */
  fade?: number
  /**
   * Lower runs first, and equal ones in the order that they were made. Default: 0 for planted feet, 1 for a look
   * and 2 for a reach. Bones that are set by hand come before all of these, and are ordered among themselves.
   */
  order?: number
  /** A `Timeline` for `fade` to run on. Default: the stage's clock. */
  clock?: Clock
}

/** @internal A rule that only turns one solver to one point, as the autopilot can without it. */
export interface Aim {
  solver: Gaze | Limb
  target: Input<Target>
  /** A look's weight, greatest angle and greatest eye angle. */
  settings: number[]
}

/** Something that changes a character's animated pose, from when it is made until it is disposed of. */
export abstract class Rule<BoneName extends string = string> {
  /** @internal */
  readonly space: Constraint['space']
  /** @internal */
  readonly order: number
  /** @internal */
  protected readonly character: Character
  /** @internal */
  protected readonly placement: Placement
  /** @internal The weight that was last read, at most 1. */
  protected readonly strength = { weight: NaN }
  readonly #fader = new Fader()
  readonly #clock: Clock
  #weight: PerInstance<Input<number>> = 1
  /** Whether it has ever had a fade, which going back in time would play again. */
  #hasFade = false
  /** Whether the weight is a constant that has been read, so that a frame need not touch the fader. */
  #isSettled = false

  /** @internal */
  constructor(
    subject: Character<string, BoneName> | Crowd<string, BoneName>,
    options: RuleOptions,
    space: Constraint['space'],
    order: number,
  ) {
    const character = (subject as Partial<Crowd> | undefined)?.actor ?? subject
    if (!(character instanceof Character)) {
      const fix = 'Give what stage.spawn() or stage.spawnCrowd() returned'
      throw new SinewError('invalid-value', `The character is ${String(subject)}. ${fix}.`)
    }
    character.checkAlive()
    this.character = character.untyped
    this.placement = character.placement ??= new Placement(this.character)
    this.space = space
    this.order = checkNumber('order', options.order ?? order)
    this.#clock = options.clock ?? character.director.clock
    this.fade = options.fade ?? 0
    this.weight = options.weight ?? 1
  }

  /** From 0, which leaves the animation alone, to 1: a number, a ref or a getter; in a crowd, also an array. */
  get weight(): PerInstance<Input<number>> {
    return this.#weight
  }

  set weight(weight: PerInstance<Input<number>>) {
    if (weight === this.#weight) return
    this.character.wake()
    if (isPerInstance(weight) && !this.character.isCrowd)
      throw new SinewError('invalid-value', 'A Float32Array of weights is for a crowd. Give one number here.')
    this.#fader.set('weight', weight, this.#clock)
    this.#weight = weight
    this.#isSettled = false
  }

  /** How long each change of `weight` takes. */
  get fade(): number {
    return this.#fader.fade
  }

  set fade(fade: number) {
    this.#fader.fade = checkNumber('fade', fade, 0)
    this.#hasFade ||= fade > 0
  }

  /** Gives the bones back to the animation. Disposing of the character does this too. */
  dispose(): void {
    this.placement.remove(this)
  }

  /** @internal */
  tick(): boolean {
    if (this.#isSettled) return this.strength.weight > 0 && this.read()
    this.#clock.sync()
    this.#fader.tick(this.#clock)
    this.#isSettled = typeof this.#weight === 'number' && !this.#hasFade
    const before = this.strength.weight
    const { value, each } = this.#fader
    const own = each ? each[selected.instance] : 1
    const weight = (this.strength.weight = own > 0 ? Math.min(value * own, 1) : 0)
    return (weight > 0 && this.read()) || weight !== before
  }

  /** @internal */
  steadyFor(): number {
    return !this.#isSettled && this.#clock.rate !== 0 && this.#fader.isFading(this.#clock) ? 0 : Infinity
  }

  /** @internal The world time from which its weight stays what it is. */
  get settledAt(): number {
    return this.#clock === this.#clock.root ? this.#fader.settledAt : Infinity
  }

  /** @internal What it comes down to at its present weight: no aim or one, if that can say it all. */
  toAims(): Aim[] | undefined {
    return this.strength.weight === 0 ? [] : undefined
  }

  /** @internal */
  abstract apply(workspace: Workspace): void

  /** @internal Reads the live inputs, and returns whether any has changed. */
  protected abstract read(): boolean
}
