import { Gaze } from '../../core/constraints/gaze'
import type { GazeShape } from '../../core/constraints/gaze-bones'
import type { RangedGaze } from '../../core/constraints/gaze-ranges'
import { SmoothedTarget } from '../../core/constraints/gaze-smoothing'
import { checkNumber } from '../../core/errors'
import type { Solve } from '../../core/modifiers/solve'
import type { Input } from '../../core/time/input'
import type { Character } from '../character/character'
import type { Crowd } from '../crowd/crowd'
import { gazes } from '../vrm/gazes'
import { BuiltInModifier, type BuiltInOptions } from './built-in-modifier'
import { TargetReader, type Target } from './target'

/** What a {@link LookAt} watches, and with which bones. */
export interface LookAtOptions<BoneName extends string = string> extends BuiltInOptions, GazeShape<BoneName> {
  /** A point in world space or an object; or a ref or getter of either. */
  target?: Input<Target>
  /** How far `bone` may end up from where the animation points it, in radians. Default 1.3; π is no limit. */
  maxAngle?: number
  /** How much further the eyes may turn. Default 0.35, which on a VRM leaves it to the file's ranges. */
  maxEyeAngle?: number
  /** Eases each move of the target, and its coming and going, over this many seconds. `true` is 0.4. Default 0. */
  smooth?: number | boolean
}

export const MAX_ANGLE = 1.3
export const MAX_EYE_ANGLE = 0.35
const SMOOTH = 0.4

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
  /** A VRM's eyes, and what they are told. */
  readonly #eyes: RangedGaze | undefined
  readonly #eyeLook = { weight: NaN, maxEyeAngle: NaN }
  #smoothed: SmoothedTarget | undefined = undefined

  constructor(
    character: Character<string, BoneName> | Crowd<string, BoneName>,
    options: LookAtOptions<NoInfer<BoneName>> = {},
  ) {
    super(character, options, 'model', 1)
    const { rig, workspace } = this.character
    const eyes = options.eyes ? undefined : gazes.get(this.character)
    const isHead = options.bone === undefined || rig.indexOf(options.bone) === eyes?.ranges.head
    this.#eyes = isHead ? eyes : undefined
    const make = (): Gaze => new Gaze(rig, this.#eyes ? { ...options, eyes: [] } : options)
    // A solver keeps nothing between solves, and one that the rig's characters share stays in the cache.
    const isUsual = !options.spread && !options.eyes && !options.forward
    this.#gaze = isUsual
      ? workspace.share(`gaze ${JSON.stringify(options.bone)} ${!this.#eyes}`, make)
      : make()
    this.#target = new TargetReader("A look's target", this.character, options.target)
    this.maxAngle = options.maxAngle ?? MAX_ANGLE
    this.maxEyeAngle = options.maxEyeAngle ?? MAX_EYE_ANGLE
    this.smooth = options.smooth ?? 0
    this.modelSpace.add(this)
  }

  /** A point in world space or an object; or a ref or getter of either. */
  get target(): Input<Target> {
    return this.#target.input
  }

  set target(target: Input<Target> | undefined) {
    const before = this.#target.input
    this.#target.input = target ?? null
    if (this.#target.input !== before) this.#smoothed?.disturb(true)
  }

  /** How many seconds each move of the target is eased over. */
  get smooth(): number {
    return this.#smoothed?.seconds ?? 0
  }

  set smooth(smooth: number | boolean) {
    const seconds = typeof smooth === 'boolean' ? SMOOTH * Number(smooth) : checkNumber('smooth', smooth, 0)
    if (seconds === this.smooth) return
    if (seconds === 0) this.#smoothed = undefined
    else (this.#smoothed ??= new SmoothedTarget(this.character, this.#gaze.bone)).seconds = seconds
    this.character.restructure()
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
  apply(solve: Solve): void {
    const gaze = this.#gaze
    const smoothed = this.#smoothed
    const { isPresent } = this.#target
    if (!(this.strength.weight > 0)) return smoothed?.forget(solve)
    smoothed?.follow(solve, isPresent ? this.#target : undefined)
    gaze.weight = this.#eyeLook.weight =
      this.strength.weight * (smoothed ? smoothed.presence : Number(isPresent))
    if (gaze.weight === 0) return
    gaze.maxAngle = this.#limits.maxAngle
    gaze.maxEyeAngle = this.#limits.maxEyeAngle
    gaze.solve(solve.workspace, smoothed ?? this.#target)
    this.#eyes?.aim(solve.workspace, smoothed ?? this.#target, this.#eyeLook)
  }

  /** @internal */
  override steadyFor(): number {
    return this.#smoothed?.isMoving ? 0 : super.steadyFor()
  }

  /** @internal */
  protected read(): boolean {
    const hasMoved = this.#target.read(this.modelSpace)
    if (hasMoved) this.#smoothed?.disturb(false)
    return hasMoved || this.#smoothed?.isBehind === true
  }

  #limit(which: 'maxAngle' | 'maxEyeAngle', angle: number): void {
    if (angle === this.#limits[which]) return
    this.#limits[which] = angle === Infinity ? angle : checkNumber(which, angle, 0)
    const { maxEyeAngle } = this.#limits
    this.#eyeLook.maxEyeAngle = maxEyeAngle === MAX_EYE_ANGLE ? Infinity : maxEyeAngle
    this.character.restructure()
  }
}
