import { checkChoice, checkNumber, SinewError } from '../../errors'
import type { Input } from '../../time/input'

/** How a fade's weight follows its progress. A function takes and gives 0 to 1. */
export type Easing = 'linear' | 'ease-in' | 'ease-out' | 'ease-in-out' | ((progress: number) => number)

/** How one state gives way to another. */
export interface TransitionStyle {
  /** Default 0.25. 0 is a cut. */
  duration?: number
  /** Default `'linear'`. */
  easing?: Easing
  /**
   * `'fade'`, the default, mixes the states. With `'inertial'` the bones sample only the new state, and set out
   * for it from the pose and the velocity that they had.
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
}

/** The options but `to`, checked. */
export type Rules = Omit<TransitionOptions, 'to'>

const EASINGS = ['linear', 'ease-in', 'ease-out', 'ease-in-out']
const DEFAULTS: Required<TransitionStyle> = { duration: 0.25, easing: 'linear', mode: 'fade', sync: false }

/** Where a one-shot was told to go, if anywhere. */
export const nextOf = ({ next = {} }: Rules, name: string): string | null | false | undefined =>
  Object.hasOwn(next, name) ? next[name] : undefined

/** Throws for a bad number, choice or name, or for one-shots that would hand on for ever. */
export function checkRules(rules: Rules, checkName: (name: string | null) => void): void {
  const { pairs = [], schedule = [], next = {} } = rules
  for (const { duration, easing, mode } of [rules, ...pairs, ...schedule]) {
    if (duration !== undefined) checkNumber("A transition's duration", duration, 0)
    if (easing !== undefined && typeof easing !== 'function')
      checkChoice("A transition's easing", easing, EASINGS)
    if (mode !== undefined) checkChoice("A transition's mode", mode, ['fade', 'inertial'])
  }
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

/** The style of one change: the defaults, under the transition's own, under its pairs, under `given`. */
export function styleOf(
  rules: Rules,
  from: string | null,
  to: string | null,
  given: TransitionStyle,
): Required<TransitionStyle> {
  const rank = (pair: TransitionPair): number =>
    Number(pair.from !== undefined) + 2 * Number(pair.to !== undefined)
  const pairs = (rules.pairs ?? [])
    .filter(
      (pair) => (pair.from === undefined || pair.from === from) && (pair.to === undefined || pair.to === to),
    )
    .sort((a, b) => rank(a) - rank(b))
  return [rules, ...pairs, given].reduce<Required<TransitionStyle>>(
    (style, { duration = style.duration, easing = style.easing, mode = style.mode, sync = style.sync }) => ({
      duration,
      easing,
      mode,
      sync,
    }),
    DEFAULTS,
  )
}
