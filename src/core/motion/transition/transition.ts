import { checkNumber, SinewError } from '../../errors'
import { checkInstance } from '../../time/check-instance'
import type { Controller } from '../../time/controller'
import { isLive, readInput, type Input } from '../../time/input'
import { WHOLE } from '../../time/moment'
import { unknownName } from '../../unknown-name'
import type { BlendSpace } from '../blend-space/blend-space'
import { checkMember, setGroup } from '../member-group'
import type { State as NamedState } from './states'
import { TransitionEvaluator } from './transition-evaluator'
import { checkRules, checkStyle, styleOf } from './transition-options'
import type { Rules, StateChange, TransitionOptions, TransitionPlayOptions } from './transition-options'

const NO_OPTIONS: TransitionPlayOptions = {}

/**
 * Plays one of several named states, and passes from one to the next without a jump, however often it is
 * interrupted. A state with `loop: false` is a one-shot: it starts again on each entry, and hands back at its end.
 *
 * @example
 * const moves = new Transition({
 *   states: { idle: hero.play('Idle'), walk: hero.play('Walk'), jump: hero.play('Jump', { loop: false }) },
 *   to: 'idle',
 * })
 * moves.to = 'walk'
 * moves.play('jump')
 */
export class Transition<State extends string = string> {
  readonly #evaluator = new TransitionEvaluator()
  #to: Input<State | null> | undefined = undefined

  /** Throws `unknown-state` for a name that is not among the `states`. */
  constructor({
    states,
    ...options
  }: TransitionOptions<NoInfer<State>> & { states?: Readonly<Record<State, Controller | BlendSpace>> } = {}) {
    try {
      for (const name of Object.keys(states ?? {}) as State[]) this.add(name, states![name])
      this.set(options)
    } catch (error) {
      this.dispose()
      throw error
    }
  }

  /** Changes the options that are given, and leaves the others. Changes that are under way keep their style. */
  set(options: TransitionOptions<State>): void {
    const { to, onChange, ...changes } = options
    const evaluator = this.#evaluator
    checkRules(changes as Rules, (name) => this.#find(name))
    if (to !== undefined) this.to = to
    if ('onChange' in options) evaluator.announcer.onChange = onChange as (change: StateChange) => void
    if (Object.keys(changes).length > 0)
      evaluator.setRules({ ...evaluator.planner.rules, ...changes } as Rules)
  }

  /** The state that was last asked for. To ask for the one that is playing changes nothing. */
  get to(): Input<State | null> | undefined {
    return this.#to
  }

  set to(to: Input<State | null>) {
    const state = this.#find(typeof to === 'function' ? null : (readInput(to) ?? null))
    this.#to = to
    this.#evaluator.follow(isLive(to) ? to : undefined)
    if (!isLive(to)) this.#evaluator.ask(state, undefined, WHOLE)
  }

  /** The state that is playing, or is being passed to. It differs from `to` once a one-shot has handed back. */
  get current(): State | null {
    return this.#evaluator.stateOf(WHOLE).name as State | null
  }

  /** The same as {@link current} for one instance of a crowd. */
  stateOf(instance: number): State | null {
    return this.#evaluator.stateOf(this.#checkInstance(instance)).name as State | null
  }

  /**
   * Goes to a state now, in a style of its own if one is given. A one-shot that is playing starts again. With
   * `time` it enters part-way. In a crowd, all instances go, or only `instance`.
   */
  play(state: State | null, options: TransitionPlayOptions = NO_OPTIONS): void {
    const evaluator = this.#evaluator
    const found = this.#find(state)
    checkStyle(options)
    if (options.time !== undefined) checkNumber('The time at which to enter a state', options.time, 0)
    const instance = options.instance === undefined ? WHOLE : this.#checkInstance(options.instance)
    if (instance !== WHOLE && evaluator.findInstances()!.isSampled) {
      const { mode } = styleOf(evaluator.planner.rules, this.stateOf(instance), state, options)
      const cause = 'An inertial change of one instance does not work in a crowd whose mode is "sampled"'
      if (mode === 'inertial')
        throw new SinewError('unsupported', `${cause}. Use "posed", or the mode "fade".`)
    }
    evaluator.ask(found, options, instance)
  }

  /** Adds a state. The transition scales its weight from now on. */
  add(name: State, member: Controller | BlendSpace): void {
    const steered = (member as BlendSpace | undefined)?.evaluator ?? (member as Controller)
    checkMember(`The state "${name}"`, steered)
    if (this.#evaluator.planner.find(name)?.member)
      throw new SinewError('invalid-value', `A transition has two states named "${name}". Rename one.`)
    setGroup(steered, this.#evaluator)
    this.#evaluator.setMember(this.#evaluator.planner.stateNamed(name), steered)
  }

  /** Removes a state, and gives it its own time and weight back. */
  remove(name: State): void {
    const state = this.#evaluator.planner.find(name)
    if (!state?.member) return
    setGroup(state.member, undefined)
    this.#evaluator.setMember(state, undefined)
  }

  /** Removes all of its states. Their controllers play on. */
  dispose(): void {
    for (const { name } of this.#evaluator.planner.states) this.remove(name as State)
  }

  #find(name: string | null): NamedState {
    const { planner } = this.#evaluator
    const state = planner.find(name)
    if (state && !state.isMissing) return state
    throw unknownName('state', name!, 'The transition', planner.states.flatMap(nameIfPresent))
  }

  #checkInstance(instance: number): number {
    return checkInstance(instance, this.#evaluator.findInstances()?.count, 'a transition')
  }
}

const nameIfPresent = ({ name, member }: NamedState): string[] => (member ? [name!] : [])
