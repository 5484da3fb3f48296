// An inertial change carries over the difference between two whole poses, which is too large to store. So a snapshot
// says what was different when the original measured it, and the twin measures it again under those conditions.
import * as Step from '../motion/transition/plan'
import type { Measurement } from '../motion/transition/measurement'
import type { TransitionEvaluator } from '../motion/transition/transition-evaluator'
import type { Skeleton } from '../skeleton'
import { SINCE, SPAN } from '../time/fade'
import type { Member } from '../time/group'
import { evaluated } from '../time/moment'
import type { BlendRecord, ChangeRecord, Playback } from './format'
import { difference } from './patch'
import { findSteps } from './read-changes'
import { rounded, type Instant } from './records'
import { readPlayback, type Roster } from './roster'

/** A change that later ones have interrupted is left out once no more than this share of it is left. */
const NEGLIGIBLE = 1e-6

/** A step whose pose is still carried over, by itself or by the steps that interrupted it. */
export interface Carried {
  step: number
  measurement: Measurement
}

/** Finds them, and has `instant` reach back to the first. */
export function findCarried(
  skeleton: Skeleton<never>,
  transition: TransitionEvaluator,
  instant: Instant,
): Carried[] {
  const { whole: plan } = transition.plans
  const measurements = transition.inertializerOf(skeleton)?.measurementsOf(transition) ?? []
  const now = instant.on(transition.clock)
  const carried: Carried[] = []
  evaluated.time = evaluated.within = now
  let step = plan.find()
  if (!plan.isCarrying(step)) return carried
  for (let i = measurements.length - 1, left = 1, until = now; i >= 0 && plan.before(step) >= 0; i--) {
    const since = plan.get(step, SINCE)
    // This is the rate at which an offset and its velocity together die away.
    left *= (1 - (until - since) / plan.get(step, SPAN)) ** 2
    if (measurements[i].id !== plan.get(step, Step.ID) || (left < NEGLIGIBLE && carried.length > 0)) break
    carried.unshift({ step, measurement: measurements[i] })
    instant.reach = Math.max(instant.reach, now - since + 1 / 60)
    until = since
    step = plan.before(step)
  }
  return carried
}

/** The transition's members that have no say in the poses just before and after a step. */
function listUnseen({ plans: { whole: plan }, planner }: TransitionEvaluator, step: number): object[] {
  const shows = (at: number, state: number): boolean =>
    plan.get(at, Step.STATE) === state ||
    (!plan.get(at, Step.IS_INERTIAL) && plan.numbers[plan.entryOf(at, state) + Step.WEIGHT] > 0)
  return planner.states.flatMap(({ index, member }) =>
    !member || shows(step, index) || shows(plan.before(step), index)
      ? []
      : [member, ...((member as { members?: Member[] }).members ?? [])],
  )
}

/** What to add to the record of each change that is carried, by its place in the list of changes. */
export function readCarried(
  roster: Roster,
  transition: TransitionEvaluator,
  carried: readonly Carried[],
  present: Playback,
  instant: Instant,
): [number, Pick<ChangeRecord, 'apart' | 'then'>][] {
  const [first] = findSteps(transition, instant)
  return carried.map(({ step, measurement }) => {
    const unseen = listUnseen(transition, step)
    const past = measurement.recall(() => readPlayback(roster, instant))
    for (const [name, { subject }] of roster) if (unseen.includes(subject)) past[name] = present[name]
    const then = difference(present, past) as Record<string, Partial<BlendRecord>> | undefined
    // These come up on every change while a value is live, and matter only for an instant.
    for (const record of Object.values(then ?? {})) {
      const { phase, at } = record
      if (phase !== undefined) record.phase = rounded(phase, 7)
      if (at !== undefined)
        record.at = typeof at === 'number' ? rounded(at, 6) : [rounded(at[0], 6), rounded(at[1], 6)]
    }
    return [step - first, { apart: measurement.apart.length > 0 ? [...measurement.apart] : undefined, then }]
  })
}

/** The steps of a plan that has just been written which have to be measured, oldest first. */
export function listToMeasure(
  { plans: { whole: plan }, clock }: TransitionEvaluator,
  instant: Instant,
): number[] {
  const steps = [plan.end - 1]
  evaluated.time = instant.on(clock)
  if (!plan.isCarrying(steps[0])) return []
  while (plan.interrupts(steps[0])) steps.unshift(plan.before(steps[0]))
  return steps
}
