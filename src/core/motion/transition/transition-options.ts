import { checkChoice, checkNumber, SinewError } from '../../errors'
import type { Input } from '../../time/input'

/** How a fade's weight follows its progress. A function takes and gives 0 to 1. */
export type Easing = 'linear' | 'ease-in' | 'ease-out' | 'ease-in-out' | ((progress: number) => number)

/** How one state gives way to another. */
export interface TransitionStyle {
  /** The seconds that a change takes. 0 is a cut. Default 0.25. */
  duration?: number
  /** How the change gathers and loses pace. Default `'linear'`. */
  easing?: Easing
  /**
   * `'fade'` mixes the states. With `'inertial'` the bones sample only the new state, and set out
   * for it from the pose and the velocity that they had. Default `'fade'`.
   */
  mode?: 'fade' | 'inertial'
  /** Enters a looping state in step with the one that is left. Neither changes speed. Default false. */
  sync?: boolean
}

/** A style for some changes only. Left out, `from` and `to` match every state. */
export interface TransitionPair<State extends string = string> extends TransitionStyle {
  /** The state that is left. `null` is no state. */
  from?: State | null
  /** The state that is entered. `null` is no state. */
  to?: State | null
}

/** A change of state at a fixed time. */
export interface TransitionCue<State extends string = string> extends TransitionStyle {
  /** The world time at which the change begins. */
  at: number
  /** The state to enter. `null` is no state. */
  to: State | null
}

/** How `play` changes state, and for whom. */
export interface TransitionPlayOptions extends TransitionStyle {
  /**
   * Enters part-way, at this clip time, whether or not the state is playing. Earlier markers are skipped, and a window
   * round it opens. A blend space enters as far into its cycle as it goes in that time. It takes the place of `sync`.
   */
  time?: number
  /** In a crowd, the one instance that changes. Default: all of them. */
  instance?: number
}

/** A change of state that has begun. */
export interface StateChange<State extends string = string> {
  /** The state that is left. `null` is no state. */
  readonly from: State | null
  /** The state that is entered. It is the same as `from` when a one-shot starts again. */
  readonly to: State | null
  /** In a crowd, the instance that changes. */
  readonly instance: number | undefined
}

/** What a {@link Transition} is made from. */
export interface TransitionOptions<State extends string = string> extends TransitionStyle {
  /** The state to be in; `null` is none, so that what lies below shows. The first one is there at once. */
  to?: Input<State | null>
  /** Exceptions to the style. One that names both ends wins, then one that names `to`. */
  pairs?: readonly TransitionPair<State>[]
  /** Changes at fixed times. With no `to`, the earliest gives the first state. */
  schedule?: readonly TransitionCue<State>[]
  /**
   * Where each one-shot (a state with `loop: false`) goes when it ends; `false` holds its last frame.
   * Default: back to the last state that was not a one-shot.
   */
  next?: Readonly<Partial<Record<State, State | null | false>>>
  /** Called once the pose is ready, for each change: asked for, scheduled or handed back. Not for the first state. */
  onChange?: (change: StateChange<State>) => void
}

/** The options that a plan follows from. */
export type Rules = Omit<TransitionOptions, 'to' | 'onChange'>

const EASINGS = ['linear', 'ease-in', 'ease-out', 'ease-in-out']
const MODES = ['fade', 'inertial']
const DEFAULTS: Required<TransitionStyle> = { duration: 0.25, easing: 'linear', mode: 'fade', sync: false }

/** Where a one-shot was told to go, if anywhere. */
export const nextOf = ({ next }: Rules, name: string): string | null | false | undefined =>
  next && Object.hasOwn(next, name) ? next[name] : undefined

export function checkStyle({ duration, easing, mode }: TransitionStyle): void {
  if (duration !== undefined) checkNumber("A transition's duration", duration, 0)
  if (easing !== undefined && typeof easing !== 'function')
    checkChoice("A transition's easing", easing, EASINGS)
  if (mode !== undefined) checkChoice("A transition's mode", mode, MODES)
}

/** Throws for a bad number, choice or name, or for one-shots that would hand on for ever. */
export function checkRules(rules: Rules, checkName: (name: string | null) => void): void {
  const { pairs = [], schedule = [], next = {} } = rules
  for (const style of [rules, ...pairs, ...schedule]) checkStyle(style)
  for (const { from = null, to = null } of pairs) [from, to].forEach(checkName)
  for (const { at, to } of schedule) {
    checkNumber('The time of a scheduled transition', at)
    checkName(to)
  }
  for (const name of Object.keys(next)) {
    const chain = [name]
    for (let to = next[name]; typeof to === 'string'; to = nextOf(rules, to)) {
      if (chain.includes(to)) {
        const cause = `A transition's \`next\` goes round in a circle: ${[...chain, to].join(', ')}`
        throw new SinewError('invalid-value', `${cause}. End it on a looping state, or with false.`)
      }
      chain.push(to)
    }
    chain.forEach(checkName)
  }
}

const style = { ...DEFAULTS }

function override({ duration, easing, mode, sync }: TransitionStyle): void {
  if (duration !== undefined) style.duration = duration
  style.easing = easing ?? style.easing
  style.mode = mode ?? style.mode
  style.sync = sync ?? style.sync
}

/** The style of one change, until the next call: the defaults, under the transition's, its pairs' and `given`. */
export function styleOf(
  rules: Rules,
  from: string | null,
  to: string | null,
  given: TransitionStyle | undefined,
): Required<TransitionStyle> {
  const { pairs } = rules
  override(DEFAULTS)
  override(rules)
  // Pairs that name neither end come first, then `from`, then `to`, then both.
  for (let named = 0; named < 4; named++) {
    for (let i = 0; pairs && i < pairs.length; i++) {
      const isFrom = pairs[i].from === (named & 1 ? from : undefined)
      if (isFrom && pairs[i].to === (named & 2 ? to : undefined)) override(pairs[i])
    }
  }
  if (given) override(given)
  return style
}
