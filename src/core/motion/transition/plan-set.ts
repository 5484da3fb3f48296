import type { InstanceSet } from '../../time/clock'
import { SINCE, SPAN } from '../../time/fade'
import { evaluated, WHOLE } from '../../time/moment'
import { Plan } from './plan'

/** How long after a fade its states stay in play. Root motion looks back as far as the last point of its grid. */
export const MARGIN = 0.05

/** A transition's plan for the whole, and one for each instance that has gone its own way. */
export class PlanSet {
  readonly whole = new Plan(WHOLE)
  /** By instance; those without follow the whole. */
  own: (Plan | undefined)[] = []
  /** The first `busyCount` have a change under way or to come. The others cost a frame nothing. */
  readonly busy: Plan[] = []
  busyCount = 0
  /** Going back before this time makes them all busy again. */
  restingSince = -Infinity

  of(instance: number): Plan {
    return (instance !== WHOLE && instance < this.own.length && this.own[instance]) || this.whole
  }

  /** The instance's own plan, which it gets now if it has none. */
  claim(instance: number, { count }: InstanceSet): Plan {
    while (this.own.length < count) this.own.push(undefined)
    return this.wake((this.own[instance] ??= this.whole.copyFor(instance)))
  }

  wake(plan: Plan): Plan {
    if (!plan.isBusy) this.busy[this.busyCount++] = plan
    plan.isBusy = true
    return plan
  }

  wakeAll(isStale: boolean): void {
    this.restingSince = -Infinity
    for (let i = WHOLE; i < this.own.length; i++) this.wake(this.of(i)).isStale ||= isStale
  }

  /** Forgets the instances from this one on. */
  truncate(count: number): void {
    if (this.own.length <= count) return
    this.own.length = count
    this.whole.isBusy = false
    for (const plan of this.own) if (plan) plan.isBusy = false
    this.busy.length = this.busyCount = 0
    this.wakeAll(false)
  }

  /** Goes before a look at the busy ones, at `evaluated.within`. */
  review(): void {
    if (evaluated.within < this.restingSince) this.wakeAll(false)
  }

  /** Takes the busy plan at a place off the list, if its last change is long over at `evaluated.within`. */
  rest(place: number): void {
    const plan = this.busy[place]
    const over = plan.get(plan.end - 1, SINCE) + plan.get(plan.end - 1, SPAN) + MARGIN
    if (evaluated.within < over) return
    this.restingSince = Math.max(this.restingSince, over)
    plan.isBusy = false
    this.busy[place] = this.busy[--this.busyCount]
  }
}

/** Whether a step's fade is under way, or only just over, at `evaluated.within`. */
export const isRecent = (plan: Plan, step: number): boolean =>
  evaluated.within < plan.get(step, SINCE) + plan.get(step, SPAN) + MARGIN
