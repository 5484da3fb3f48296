import type { Controller } from '../../time/controller'
import type { Member } from '../../time/group'
import { MemberGroup } from '../member-group'
import { STATE, WEIGHT, type Plan } from './plan'
import type { Planner } from './planner'
import type { State } from './states'

function hasOpenWindow(member: Member): boolean {
  if (member instanceof MemberGroup) return member.members.some(hasOpenWindow)
  return (member as Controller).cursor?.windows?.hasOpen === true
}

/** The states of a transition that frames evaluate. The others cost nothing. */
export class StatesInPlay {
  /** The first `length` are in play. */
  readonly list: State[] = []
  length = 0
  /** Whether all but one have been taken out. */
  isAlone = false
  readonly #planner: Planner
  /** A state that comes back catches up from here. */
  readonly #lastFrame: { time: number; jumps: number }

  constructor(planner: Planner, lastFrame: { time: number; jumps: number }) {
    this.#planner = planner
    this.#lastFrame = lastFrame
  }

  /** Takes the states that a step shows into play. */
  addStep(plan: Plan, step: number): void {
    const { states } = this.#planner
    this.isAlone = false
    for (let i = 0; i < states.length; i++)
      if (plan.get(step, STATE) === i || plan.numbers[plan.entryOf(step, i) + WEIGHT] > 0)
        this.#set(states[i], true)
  }

  /** Whether a state other than this one has yet to tell of leaving a window, as it may after a seek. */
  owesExits(current: State): boolean {
    for (let i = 0; i < this.length; i++)
      if (this.list[i] !== current && hasOpenWindow(this.list[i].member!)) return true
    return false
  }

  /** Leaves one state in play; or, with none given, all of them. */
  reset(alone?: State): void {
    const { states } = this.#planner
    this.isAlone = alone !== undefined
    this.length = 0
    for (let i = 0; i < states.length; i++) {
      states[i].isInPlay = false
      this.#set(states[i], !alone || states[i] === alone)
    }
  }

  #set(state: State, isInPlay: boolean): void {
    if (!state.member || state.isInPlay) return
    state.isInPlay = isInPlay
    state.member.setInPlay(isInPlay, this.#lastFrame)
    if (isInPlay) this.list[this.length++] = state
  }
}
