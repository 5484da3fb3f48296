import { ID } from '../motion/transition/plan'
import type { TransitionEvaluator } from '../motion/transition/transition-evaluator'
import { easingShape } from './easings'
import type { ChangeRecord, TransitionRecord } from './format'
import { readChanges } from './read-changes'
import { compact, fadingShape, type Instant, type Recorded } from './records'
import { amount, between, damaged, fields, list, number, object, oneOf, orNull, shape, text } from './shapes'
import { writeChanges } from './write-changes'

/** As many as a transition remembers. */
const MOST_CHANGES = 65
const MOST_REMOVED = 256

const STATE = fields(
  {},
  { weight: between(0, 1), played: number, speed: number, rewind: fadingShape(number), shift: number },
)

function read(transition: TransitionEvaluator, instant: Instant): TransitionRecord {
  const { planner, clock } = transition
  const changes = readChanges(transition, instant)
  const names = changes.flatMap(({ to, home, states = {} }) => [to, home, ...Object.keys(states)])
  const removed = planner.missing.map(({ name }) => name!).filter((name) => names.includes(name))
  return compact({
    changes,
    to:
      transition.sourced === undefined || transition.sourced === null
        ? transition.sourced
        : String(transition.sourced),
    schedule: planner.rules.schedule && instant.on(clock) - planner.scheduleShift,
    removed: removed.length > 0 ? removed : undefined,
  })
}

function check({ planner }: TransitionEvaluator, bones: number, value: unknown, path: string): void {
  const removed = list(text, 1, MOST_REMOVED)
  fields({ changes: list(object, 1, MOST_CHANGES) }, { to: orNull(text), schedule: number, removed })(
    value,
    path,
  )
  const record = value as TransitionRecord
  const names = [
    ...planner.states.flatMap(({ name, member }) => (member ? name! : [])),
    ...(record.removed ?? []),
  ]
  const name = oneOf(...names, null)
  const bone = shape(
    "a bone's index",
    (index) => Number.isInteger(index) && Number(index) >= 0 && Number(index) < bones,
  )
  const change = fields(
    { to: name },
    {
      ...{
        ago: number,
        duration: amount,
        mode: oneOf('fade', 'inertial', 'both'),
        easing: easingShape(planner.rules),
      },
      ...{ apart: list(bone, 1, bones), home: name, then: object },
      states: fields({}, Object.fromEntries(names.map((each) => [each, STATE]))),
    },
  )
  if (planner.rules.schedule) number(record.schedule, `${path}.schedule`)
  record.changes.forEach(({ ago }: ChangeRecord, i) => {
    change(record.changes[i], `${path}.changes[${i}]`)
    if (i > 0 && !(ago! >= 0 && ago! <= (record.changes[i - 1].ago ?? Infinity)))
      throw damaged(`${path}.changes[${i}].ago`, ago, 'a time between the change before it and now')
  })
}

export function recordedTransition(
  transition: TransitionEvaluator,
  bones: number,
): Recorded<TransitionRecord> {
  const { planner, plans } = transition
  /** The steps keep their ids when they are written again, since what they carry over goes by those. */
  const ids: number[] = []
  return {
    kind: 'transition',
    subject: transition,
    read: (instant) => read(transition, instant),
    check: (value, path) => check(transition, bones, value, path),
    prepare({ removed = [] }) {
      for (const name of removed)
        if (!planner.find(name)) transition.setMember(planner.stateNamed(name), undefined)
    },
    write({ changes }, instant) {
      const { whole: plan } = plans
      writeChanges(transition, changes, instant.on(transition.clock))
      for (let step = 0; step < plan.end; step++)
        plan.numbers[step * plan.size + ID] = ids[step] ??= plan.get(step, ID)
    },
    resume({ to, schedule }, instant) {
      const time = instant.on(transition.clock)
      if (to !== undefined) transition.sourced = to
      if (schedule !== undefined) planner.moveSchedule(schedule, time)
      transition.resume(time)
    },
  }
}
