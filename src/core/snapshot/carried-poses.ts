// An inertial change carries over the difference between two whole poses, which is too large to store. So a snapshot
// says what was different when the original measured it, and the twin measures it again under those conditions.
import * as Step from '../motion/transition/plan'
import type { Measurement } from '../motion/transition/measurement'
import type { TransitionEvaluator } from '../motion/transition/transition-evaluator'
import type { Skeleton } from '../skeleton'
import { SINCE, SPAN } from '../time/fade'
import type { Member } from '../time/group'
import { evaluated } from '../time/moment'
import { trimBlend, trimTransition, trimWeight } from './conditions'
import type { ChangeRecord, Playback } from './format'
import { Earlier, listStill } from './other-clocks'
import { difference } from './patch'
import { findSteps } from './read-changes'
import type { Instant } from './records'
import { isBlend, isTransition, readPlayback, type Roster } from './roster'

/** A change that later ones have interrupted is left out once no more than this share of it is left. */
const NEGLIGIBLE = 2e-6
/** How many times its own size an offset is taken to change by in a second, at most. */
const FASTEST = 10

/** Takes the shares of an offset and of its velocity back through `elapsed` of the cubic along which they die away. */
function sharesAtStart([offset, velocity]: number[], elapsed: number, span: number): number[] {
  const u = elapsed / span
  const left = 1 - u
  return [
    offset * (1 + 2 * u) * left ** 2 - (velocity * 6 * u * left) / span,
    offset * span * u * left ** 2 + velocity * left * (1 - 3 * u),
  ]
}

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
  // How much an offset, and its velocity, at the end of the step in hand would show from now on.
  let shares = [1, plan.get(step, SPAN) / 4]
  for (let i = measurements.length - 1, until = now; i >= 0 && plan.before(step) >= 0; i--) {
    const since = plan.get(step, SINCE)
    shares = sharesAtStart(shares, until - since, plan.get(step, SPAN))
    const isFelt = carried.length === 0 || Math.abs(shares[0]) + FASTEST * Math.abs(shares[1]) > NEGLIGIBLE
    if (measurements[i].id !== plan.get(step, Step.ID) || !isFelt) break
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
    const ago = instant.on(transition.clock) - transition.plans.whole.get(step, SINCE)
    for (const [name, { subject }] of roster) {
      const trim = isTransition(subject) ? trimTransition : isBlend(subject) ? trimBlend : trimWeight
      past[name] = unseen.includes(subject)
        ? present[name]
        : trim(past[name] as never, present[name] as never, ago)
    }
    for (const [name, recorded, clock] of listStill(roster, transition.clock)) {
      const record = measurement.recall(() =>
        recorded.read(new Earlier(measurement.times.get(clock) ?? clock.time)),
      )
      past[name] = trimWeight(record, present[name], 0)
    }
    const then = difference(present, past) as object | undefined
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
