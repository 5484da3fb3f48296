import * as Step from '../motion/transition/plan'
import type { Plan } from '../motion/transition/plan'
import { findEnd, handOnWeights, type State } from '../motion/transition/states'
import type { TransitionEvaluator } from '../motion/transition/transition-evaluator'
import type { Easing } from '../motion/transition/transition-options'
import { SINCE, SPAN, TARGET } from '../time/fade'
import { ANCHOR, ANCHOR_TIME, RATE } from '../time/line'
import { evaluated, WHOLE } from '../time/moment'
import { toEasing } from './easings'
import type { ChangeRecord, StateRecord } from './format'
import { writeFading } from './records'

/** What rounding leaves of a sum of weights. */
const NOTHING = 1e-7

function writeOneShot(plan: Plan, step: number, state: State, record: StateRecord, now: number): void {
  const { numbers } = plan
  const entry = plan.entryOf(step, state.index)
  const since = plan.get(step, SINCE) === -Infinity ? now : plan.get(step, SINCE)
  state.member!.locate(WHOLE)
  const { played = 0, speed = evaluated.rate, rewind } = record
  numbers[entry + ANCHOR] = played
  numbers[entry + ANCHOR_TIME] = since
  numbers[entry + RATE] = speed
  numbers[entry + Step.IS_ENTERED] = 1
  writeFading(numbers, entry + Step.REWIND, 0, rewind, { now })
  // One that has ended is anchored where it did, from where a change of speed would take it on.
  const end = (speed > 0 ? state.member!.duration : 0) - evaluated.beginning
  const untilEnd = (end - played) / speed
  if (untilEnd < 0 && untilEnd > -Infinity) {
    numbers[entry + ANCHOR] = end
    numbers[entry + ANCHOR_TIME] = since + untilEnd
  }
  findEnd(plan, step, state)
}

/** Makes a transition's plan anew from its changes. */
export function writeChanges(
  { plans, planner }: TransitionEvaluator,
  changes: readonly ChangeRecord[],
  now: number,
): void {
  const { whole: plan } = plans
  let [duration, mode, easing]: [number, string, Easing] = [0.25, 'fade', 'linear']
  plan.first = plan.end = plan.shown = 0
  for (const change of changes) {
    const step = plan.push()
    const { numbers } = plan
    const at = step * plan.size
    const entered = planner.find(change.to)!
    duration = change.duration ?? duration
    mode = change.mode ?? mode
    easing = change.easing === undefined ? easing : toEasing(change.easing, planner.rules)
    plan.easings[step] = easing
    numbers[at + TARGET] = 1
    numbers[at + SINCE] = now - (change.ago ?? Infinity)
    numbers[at + SPAN] = change.ago === undefined ? 0 : duration
    numbers[at + Step.STATE] = entered.index
    numbers[at + Step.IS_INERTIAL] = Number(mode === 'inertial')
    numbers[at + Step.CARRIES] = Number(duration > 0 && plan.before(step) >= 0)
    numbers[at + Step.CARRIES_ALL] = Number(mode !== 'fade')
    if (change.home !== undefined) numbers[at + Step.HOME] = planner.find(change.home)!.index
    else if (!entered.isOneShot || step === 0)
      numbers[at + Step.HOME] = entered.isOneShot ? -1 : entered.index

    const records = new Map(Object.entries(change.states ?? {}))
    let nameless = 1
    for (const state of planner.states.slice(1)) {
      const record = records.get(state.name!) ?? {}
      const entry = plan.entryOf(step, state.index)
      nameless -= numbers[entry + Step.WEIGHT] = record.weight ?? 0
      numbers[entry + Step.SHIFT] = record.shift ?? numbers[entry + Step.SHIFT]
      if (state.isOneShot && (state === entered || record.played !== undefined))
        writeOneShot(plan, step, state, record, now)
    }
    numbers[plan.entryOf(step, 0) + Step.WEIGHT] =
      nameless > NOTHING && change.ago !== undefined ? nameless : 0
    if (step > 0) handOnWeights(plan, step, planner)
  }
}
