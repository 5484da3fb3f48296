import * as Step from '../motion/transition/plan'
import type { Plan } from '../motion/transition/plan'
import type { State } from '../motion/transition/states'
import type { TransitionEvaluator } from '../motion/transition/transition-evaluator'
import { SINCE, SPAN } from '../time/fade'
import { ANCHOR, ANCHOR_TIME, RATE, readLine } from '../time/line'
import { evaluated, WHOLE } from '../time/moment'
import { readEasing } from './easings'
import type { ChangeRecord, StateRecord } from './format'
import { compact, readFading, roundedTime, unless, type Instant } from './records'

/** The cells of an entry that say where a one-shot is. */
const COURSE = [ANCHOR, ANCHOR_TIME, RATE, Step.REWIND + SINCE, Step.REWIND + SPAN]

/** The first and the last of the steps that a snapshot holds. */
export function findSteps(
  { plans: { whole: plan }, clock }: TransitionEvaluator,
  instant: Instant,
): [number, number] {
  evaluated.within = instant.horizonOn(clock)
  const first = plan.find()
  evaluated.within = instant.on(clock)
  return [first, plan.find()]
}

/** One step, and what it is read against. */
interface Reading {
  plan: Plan
  step: number
  isFirst: boolean
  /** Whether its fade was over before anything that may still be evaluated. */
  isOver: boolean
  now: number
}

function readOneShot({ plan, step, isFirst, isOver, now }: Reading, { index, member }: State): StateRecord {
  const { numbers, size } = plan
  const entry = plan.entryOf(step, index)
  const isEntered = plan.get(step, Step.STATE) === index
  const isKnown = !isFirst && COURSE.every((cell) => numbers[entry + cell] === numbers[entry - size + cell])
  if (!isEntered && (isOver || isKnown || numbers[entry + Step.WEIGHT] === 0)) return {}
  evaluated.time = isOver ? now : plan.get(step, SINCE)
  evaluated.beginning = 0
  readLine(numbers, entry)
  const played = roundedTime(evaluated.position)
  member!.locate(WHOLE)
  return {
    played: isEntered ? unless(played, 0) : played,
    speed: unless(numbers[entry + RATE], evaluated.rate),
    rewind: readFading(numbers, entry + Step.REWIND, { now }),
  }
}

function readState(reading: Reading, state: State): StateRecord {
  const { plan, step, isFirst, isOver } = reading
  const entry = plan.entryOf(step, state.index)
  const shift = plan.numbers[entry + Step.SHIFT]
  const isShifted = shift !== (isFirst ? 0 : plan.numbers[entry - plan.size + Step.SHIFT])
  return compact({
    weight:
      isFirst && !isOver ? unless(Number(plan.numbers[entry + Step.WEIGHT].toPrecision(8)), 0) : undefined,
    ...(state.isOneShot
      ? readOneShot(reading, state)
      : { shift: isShifted ? roundedTime(shift) : undefined }),
  })
}

/** A transition's changes, without what the poses that they carry over were measured from. */
export function readChanges(transition: TransitionEvaluator, instant: Instant): ChangeRecord[] {
  const { plans, planner, clock } = transition
  const { whole: plan } = plans
  const now = instant.on(clock)
  const [first, last] = findSteps(transition, instant)
  const changes: ChangeRecord[] = []
  let before = {
    duration: 0.25,
    mode: 'fade' as ChangeRecord['mode'],
    easing: 'linear' as ChangeRecord['easing'],
  }
  let homeBefore = -1
  for (let step = first; step <= last; step++) {
    const isFirst = step === first
    const isOver = isFirst && plan.get(step, SINCE) + plan.get(step, SPAN) <= instant.horizonOn(clock)
    const state = planner.states[plan.get(step, Step.STATE)]
    const home = plan.get(step, Step.HOME)
    const mode = plan.get(step, Step.IS_INERTIAL)
      ? 'inertial'
      : plan.get(step, Step.CARRIES_ALL)
        ? 'both'
        : 'fade'
    const style = isOver
      ? before
      : ({
          duration: plan.get(step, SPAN),
          mode,
          easing: readEasing(plan.easings[step], planner.rules),
        } as const)
    const states = planner.states
      .slice(1)
      .map((each) => [each.name, readState({ plan, step, isFirst, isOver, now }, each)] as const)
      .filter(([, record]) => Object.keys(record).length > 0)
    changes.push(
      compact({
        to: state.name,
        ago: isOver ? undefined : roundedTime(now - plan.get(step, SINCE)),
        duration: unless(style.duration, before.duration),
        mode: unless(style.mode, before.mode),
        easing: String(style.easing) === String(before.easing) ? undefined : style.easing,
        home: home === (state.isOneShot ? homeBefore : state.index) ? undefined : planner.states[home]?.name,
        states: states.length > 0 ? Object.fromEntries(states) : undefined,
      }),
    )
    before = style
    homeBefore = home
  }
  return changes
}
