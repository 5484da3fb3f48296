import { SinewError } from '../../errors'
import type { Controller } from '../../time/controller'
import { isLive, readInput, type Input } from '../../time/input'
import type { BlendSpace } from '../blend-space/blend-space'
import { checkMember, setGroup } from '../membership'
import { Switchboard } from './switchboard'
import { checkRules, type TransitionOptions, type TransitionStyle } from './transition-options'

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
  readonly #board = new Switchboard()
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
  set({ to, ...changes }: TransitionOptions<State>): void {
    const rules = { ...this.#board.plan.rules, ...changes } as TransitionOptions
    const check = (name: string | null): void => this.#board.checkName(name)
    checkRules(changes as TransitionOptions, check)
    if (to !== undefined) this.to = to
    if (Object.keys(changes).length > 0) this.#board.setRules(rules)
  }

  /** The state that was last asked for. To ask for the one that is playing changes nothing. */
  get to(): Input<State | null> | undefined {
    return this.#to
  }

  set to(to: Input<State | null>) {
    if (typeof to !== 'function') this.#board.checkName(readInput(to) ?? null)
    this.#to = to
    this.#board.follow(isLive(to) ? to : undefined)
    if (!isLive(to)) this.#board.ask(to, undefined)
  }

  /** The state that is playing, or is being passed to. It differs from `to` once a one-shot has handed back. */
  get current(): State | null {
    return this.#board.currentStep().state.name as State | null
  }

  /** Goes to a state now, in a style of its own if one is given. A one-shot that is playing starts again. */
  play(state: State | null, style: TransitionStyle = {}): void {
    this.#board.checkName(state)
    checkRules(style, () => {})
    this.#board.ask(state, style)
  }

  /** Adds a state. The transition scales its weight from now on. */
  add(name: State, member: Controller | BlendSpace): void {
    checkMember(`The state "${name}"`, member)
    const state = this.#board.plan.stateNamed(name)
    if (state.member)
      throw new SinewError('invalid-value', `A transition has two states named "${name}". Rename one.`)
    setGroup(member, this.#board)
    this.#board.seat(state, member)
  }

  /** Removes a state, and gives it its own time and weight back. */
  remove(name: State): void {
    const state = this.#board.plan.states.find((each) => each.name === name)
    if (!state?.member) return
    setGroup(state.member, undefined)
    this.#board.seat(state, undefined)
  }

  /** Removes all of its states. Their controllers play on. */
  dispose(): void {
    for (const { name } of this.#board.plan.states) this.remove(name as State)
  }
}
