import { cells } from '../../memory/cells'
import { justBefore } from '../../posing/plan-frames'
import type { Clock, InstanceSet } from '../../time/clock'
import { SINCE } from '../../time/fade'
import type { Member } from '../../time/group'
import { evaluated, WHOLE } from '../../time/moment'
import { A_HAIR } from '../member-events'
import { ID, STATE, type Plan } from './plan'
import type { PlanSet } from './plan-set'
import type { Planner } from './planner'
import type { StateChange } from './transition-options'

interface Announced {
  readonly clock: Clock
  readonly members: readonly Member[]
  readonly planner: Planner
  readonly plans: PlanSet
  findInstances(): InstanceSet | undefined
}

// The transition's record starts with the clock's time and count of seeks in the last frame.
export const LAST_TIME = 0
export const LAST_JUMPS = 1

class LastFrame {
  readonly #at: number

  constructor(at: number) {
    this.#at = at
    cells[at + LAST_TIME] = -Infinity
  }

  get time(): number {
    return cells[this.#at + LAST_TIME]
  }

  get jumps(): number {
    return cells[this.#at + LAST_JUMPS]
  }
}

/** Remembers which step each plan showed in the last frame, to tell the listener of the changes since. */
export class Announcer {
  onChange: ((change: StateChange) => void) | undefined = undefined
  /** The clock as it stood in the last frame. */
  readonly lastFrame: LastFrame
  readonly #transition: Announced

  constructor(transition: Announced, at: number) {
    this.lastFrame = new LastFrame(at)
    this.#transition = transition
  }

  get isPlaying(): boolean {
    const { members } = this.#transition
    for (let i = 0; i < members.length; i++) if (members[i].tracks.length > 0) return true
    return false
  }

  /** Finds the last frame again in a plan that has been made anew. */
  resume(plan: Plan): void {
    plan.shownId = 0
    if (plan.hasHistory) return
    evaluated.within = this.lastFrame.time
    plan.shown = plan.find()
  }

  /** Takes a step as shown, with nothing told on the way there. */
  skipTo(plan: Plan, step: number): void {
    plan.announced = plan.get(step, STATE) | 0
    plan.shown = step
    plan.shownId = 0
  }

  /** Queues a change for each step between the one that was shown and this one. Those that a seek passes are not told. */
  announce(plan: Plan, step: number): void {
    const { clock } = this.#transition
    const setsOut = plan.announced < 0 || clock.jumps !== this.lastFrame.jumps
    const since = setsOut ? clock.previous : this.lastFrame.time
    if (setsOut) {
      evaluated.within = justBefore(since)
      plan.shown = plan.find()
      plan.announced = plan.get(plan.shown, STATE) | 0
    }
    const way = Math.sign(step - plan.shown)
    for (
      let at = plan.shown, isStart = true;
      this.onChange && !clock.root.quiet;
      at += way, isStart = false
    ) {
      const state = plan.get(at, STATE) | 0
      const time = isStart ? since : plan.get(way < 0 ? at + 1 : at, SINCE)
      const when = Math.max(0, (time - since) / (clock.time - since) || 0) - A_HAIR / 2
      if (state !== plan.announced || !isStart) this.#queue(plan, state, when)
      plan.announced = state
      if (at === step) break
    }
    this.skipTo(plan, step)
    plan.shownId = plan.get(step, ID) | 0
  }

  /** In a crowd, a change of the whole is told for each instance that follows it. */
  #queue(plan: Plan, state: number, when: number): void {
    const { clock, planner, plans } = this.#transition
    const from = planner.states[plan.announced].name
    const to = planner.states[state].name
    const crowd = this.#transition.findInstances()
    const instances = plan.instance === WHOLE ? crowd : undefined
    const first = instances ? 0 : plan.instance
    for (let i = first; i < (instances?.count ?? first + 1); i++) {
      if (plans.of(i) !== plan) continue
      const change = { from, to, instance: i === WHOLE ? undefined : i }
      const pending = clock.root.events.push(this, this.onChange!, change)
      pending.when = when
      pending.crowd = crowd
    }
  }
}
