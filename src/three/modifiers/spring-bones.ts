import { readTriple, type Triple } from '../../core/constraints/triple'
import { Vec } from '../../core/constraints/vec'
import { SinewError } from '../../core/errors'
import { warn } from '../../core/logger'
import { FixedSteps } from '../../core/modifiers/fixed-steps'
import type { Solve } from '../../core/modifiers/solve'
import { resolveSprings } from '../../core/springs/resolve-springs'
import { Simulation } from '../../core/springs/simulation'
import type { SpringChain, SpringOptions } from '../../core/springs/spring-options'
import type { SpringSet } from '../../core/springs/spring-set'
import { SpringState } from '../../core/springs/spring-state'
import { isLive, readInput, type Input } from '../../core/time/input'
import type { Character } from '../character/character'
import { noteSprings } from '../character/rigid-springs'
import type { Crowd } from '../crowd/crowd'
import { BuiltInModifier, type BuiltInOptions } from './built-in-modifier'
import { SpringSurroundings } from './spring-surroundings'

/** A force in world space, in the units of `stiffness`; or a ref or getter of one. */
type Force = Input<Triple | null>

/** What {@link SpringBones} swings, and what acts on it. */
export interface SpringBonesOptions<BoneName extends string = string>
  extends BuiltInOptions, SpringOptions<BoneName> {
  /** Every chain's `center`: a bone whose own movement does not swing it, or `'model'` for the character's object. */
  center?: SpringChain<BoneName>['center']
  /** Takes the place of every joint's own gravity: a force in world space, or a ref or getter of one. */
  gravity?: Force
  /** Pushes every joint: a force in world space, or a ref or getter of one. A breeze is about 0.5. */
  wind?: Force
}

const force = /* @__PURE__ */ new Vec()
const total = /* @__PURE__ */ new Vec()

function checkForce(what: string, input: Force): Force {
  if (input === null || isLive(input) || readTriple(input, force)) return input
  const way = 'Give three finite numbers or a Vector3, or a ref or getter of one'
  throw new SinewError('invalid-value', `The springs' ${what} is ${JSON.stringify(input)}. ${way}.`)
}

/** Adds a force to `total`. Returns whether there is one. */
function addForce(input: Force): boolean {
  const value = readInput(input)
  if (value === null || value === undefined) return false
  const isFinite = readTriple(value, force)
  if (isFinite) total.add(force)
  else warn("The springs' gravity or wind is not three finite numbers. It counts as empty.")
  return isFinite
}

/**
 * Swings hair, cloth and tails by VRM's rules: a model's own chains, or any that you name. A chain or collider
 * that is unusable gets a warning, and is left out.
 *
 * @example
 * new SpringBones(avatar)
 * new SpringBones(fox, { chains: [{ root: 'Tail', stiffness: 2 }], wind: [0.5, 0, 0] })
 */
export class SpringBones<BoneName extends string = string> extends BuiltInModifier<BoneName> {
  /** @internal */
  readonly turnsOnly = true
  /** @internal What swings. */
  readonly springs: SpringSet
  /** @internal Missing if nothing swings, and once it is disposed of. */
  simulation: Simulation | undefined = undefined
  #state: SpringState | undefined = undefined
  readonly #makeState: () => SpringState
  #gravity: Force = null
  #wind: Force = null

  constructor(
    character: Character<string, BoneName> | Crowd<string, BoneName>,
    options: SpringBonesOptions<NoInfer<BoneName>> = {},
  ) {
    super(character, options, 'model', 4)
    const { model, rig, workspace } = this.character
    const set = (this.springs = resolveSprings(rig, model.springs, options))
    this.gravity = options.gravity
    this.wind = options.wind
    noteSprings(model)
    // An avatar need not have springs. On any other model, asking for its own is a mistake.
    if (!options.chains && !model.springs && !rig.humanoid)
      warn(`"${model.name}" has no springs of its own. Name the bones that are to swing in \`chains\`.`)
    this.#makeState = () => new SpringState(workspace, set, set === model.springs ? set : JSON.stringify(set))
    if (set.joints.length === 0) return

    this.#state = this.#makeState()
    try {
      this.modelSpace.add(this)
    } catch (error) {
      this.dispose()
      throw error
    }
    this.simulation = this.#simulate(this.#state)
  }

  /** Takes the place of every joint's own gravity, unless it is `null`. */
  get gravity(): Force {
    return this.#gravity
  }

  set gravity(gravity: Force | undefined) {
    this.#gravity = checkForce('gravity', gravity ?? null)
    this.character.edit()
  }

  /** Pushes every joint, unless it is `null`. */
  get wind(): Force {
    return this.#wind
  }

  set wind(wind: Force | undefined) {
    this.#wind = checkForce('wind', wind ?? null)
    this.character.edit()
  }

  /** Gives the bones back to the animation. Disposing of the character does this too. */
  override dispose(): void {
    super.dispose()
    this.free()
  }

  /** @internal Has new springs stand in for these during a recording. Returns what brings these back, as they were. */
  setAside(): () => void {
    const { character, simulation } = this
    const state = this.#state
    if (!simulation) return () => {}
    const steps = FixedSteps.of(character)
    const { followers } = steps
    steps.followers = followers.filter((each) => each !== simulation)
    this.#state = this.#makeState()
    this.simulation = this.#simulate(this.#state)
    return () => {
      this.free()
      steps.followers = followers
      this.#state = state
      this.simulation = simulation
    }
  }

  /** @internal */
  free(): void {
    this.simulation?.stop()
    this.#state?.free()
    this.simulation = this.#state = undefined
  }

  /** @internal */
  apply({ moment }: Solve): void {
    if (this.#state) this.#state.weight = this.strength.weight
    this.simulation?.apply(moment)
  }

  /** @internal */
  catchUp(): void {
    this.simulation?.catchUp()
  }

  /** @internal */
  override steadyFor(): number {
    return this.simulation?.isMoving ? 0 : super.steadyFor()
  }

  /** @internal */
  protected read(): boolean {
    const state = this.#state
    if (!state) return false
    total.x = total.y = total.z = 0
    const ownGravity = addForce(this.#gravity) ? 0 : 1
    addForce(this.#wind)
    const { push } = state
    if (ownGravity === state.ownGravity && total.x === push.x && total.y === push.y && total.z === push.z)
      return false
    state.ownGravity = ownGravity
    push.copy(total)
    return true
  }

  #simulate(state: SpringState): Simulation {
    const { character, strength } = this
    const surroundings = new SpringSurroundings(character, strength, state.push)
    return new Simulation(character, state, strength.fader.clock, surroundings)
  }
}
