import type { Member } from '../../time/group'
import { cells } from '../../memory/cells'
import { FROM, readFade, SINCE, SPAN, TARGET } from '../../time/fade'
import { evaluated } from '../../time/moment'
import { ANCHOR, ANCHOR_TIME, RATE, readLine } from '../../time/line'
import { FACTOR, REPLACES, STEP } from '../../time/steering'
import { ENDS_AT, ID, INSTANT, IS_ENTERED, LEAD, REWIND, SHIFT, STATE, WEIGHT, type Plan } from './plan'

/** A name that a transition has had. It outlives its member, which React may take away and bring back. */
export class State {
  readonly name: string | null
  readonly index: number
  member: Member | undefined = undefined
  isOneShot = false
  /** A one-shot's duration when the plans were made; -1 for any other. */
  length = -1
  /** Whether its controllers are evaluated. */
  isInPlay = false
  /** Whether it moves nothing but bones, on skeletons that can carry a pose over. */
  isPoseOnly = false

  constructor(name: string | null, index: number) {
    this.name = name
    this.index = index
  }

  /** Whether it has been taken away. The nameless state is never missing: it is meant to show nothing. */
  get isMissing(): boolean {
    return this.name !== null && !this.member
  }
}

/** A step's eased progress, and the weight of one state then. */
export const weighed = { progress: 0.5, weight: 0.5 }

/** Sets `weighed.progress` for `evaluated.time`. */
export function readProgress(plan: Plan, step: number): void {
  readFade(plan.numbers, step * plan.size)
  const u = (weighed.progress = evaluated.fade)
  if (u === 0 || u === 1) return
  const easing = plan.easings[step]
  if (typeof easing === 'function') callEasing(easing)
  else if (easing !== 'linear')
    weighed.progress =
      easing === 'ease-in' ? u * u : easing === 'ease-out' ? u * (2 - u) : u * u * (3 - 2 * u)
}

/** The program's function may evaluate other controllers, in the middle of this evaluation. */
function callEasing(easing: (progress: number) => number): void {
  const { time, within, jumps, beginning, isFromEnd, position, rate, influence } = evaluated
  weighed.progress = Math.min(1, Math.max(0, easing(weighed.progress) || 0))
  evaluated.time = time
  evaluated.within = within
  evaluated.jumps = jumps
  evaluated.beginning = beginning
  evaluated.isFromEnd = isFromEnd
  evaluated.position = position
  evaluated.rate = rate
  evaluated.influence = influence
}

function mix(plan: Plan, step: number, state: number): void {
  const { progress } = weighed
  const from = plan.numbers[plan.entryOf(step, state) + WEIGHT]
  const to = plan.get(step, STATE) === state ? 1 : 0
  weighed.weight = progress === 1 ? to : from + (to - from) * progress
}

/** Sets `weighed.weight` from its `progress`. States that are `missing` leave theirs to the others. */
export function weigh(plan: Plan, step: number, state: State, missing: readonly State[]): void {
  let kept = 1
  for (let i = 0; i < missing.length; i++) {
    mix(plan, step, missing[i].index)
    kept -= weighed.weight
  }
  mix(plan, step, state.index)
  if (kept === 1) return
  if (kept < 1e-12) weighed.weight = plan.get(step, STATE) === state.index ? 1 : 0
  else weighed.weight = state.isMissing ? 0 : Math.min(1, weighed.weight / kept)
}

/** Has a step set out from the weights that the one before has got to. */
export function handOnWeights(
  plan: Plan,
  step: number,
  { states, missing }: { states: readonly State[]; missing: readonly State[] },
): void {
  evaluated.time = plan.get(step, SINCE)
  if (evaluated.time >= plan.get(step - 1, SINCE) + plan.get(step - 1, SPAN) - INSTANT) weighed.progress = 1
  else if (evaluated.time <= plan.get(step - 1, SINCE) + INSTANT) weighed.progress = 0
  else readProgress(plan, step - 1)
  for (let i = 0; i < states.length; i++) {
    weigh(plan, step - 1, states[i], missing)
    plan.numbers[plan.entryOf(step, i) + WEIGHT] = weighed.weight
  }
}

/** Notes when a one-shot reaches its end, in its entry in a step. */
export function findEnd(plan: Plan, step: number, { index, member }: State): void {
  const { numbers } = plan
  const entry = plan.entryOf(step, index)
  const { duration } = member!
  const rate = numbers[entry + RATE]
  member!.locate(plan.instance)
  const left = (rate > 0 ? duration : 0) - evaluated.beginning - numbers[entry + ANCHOR]
  numbers[entry + ENDS_AT] = Infinity
  if (duration > 0 && rate !== 0)
    numbers[entry + ENDS_AT] = numbers[entry + ANCHOR_TIME] + Math.max(0, left / rate - LEAD)
}

/** Replaces the member's own position, in `evaluated`, by the one that it has as a state in a step. */
export function placeState(plan: Plan, step: number, state: State, rewinds: boolean): void {
  const { numbers } = plan
  const entry = plan.entryOf(step, state.index)
  if (!state.isOneShot) evaluated.position += numbers[entry + SHIFT]
  else if (!numbers[entry + IS_ENTERED]) evaluated.position = evaluated.beginning
  else {
    readLine(numbers, entry)
    const { position } = evaluated
    // Rounding must not leave it short of its end when it hands back.
    if (evaluated.time >= numbers[entry + ENDS_AT])
      evaluated.position =
        numbers[entry + RATE] > 0 ? Math.max(position, state.member!.duration) : Math.min(position, 0)
    if (!rewinds) return
    readFade(numbers, entry + REWIND)
    evaluated.position += evaluated.fade
  }
}

/** Writes a state's line and fade in a step to a steering. Returns false if, from `evaluated.time` on, they won't do. */
export function copySteering(plan: Plan, step: number, { index, isOneShot }: State, to: number): boolean {
  const { numbers } = plan
  const { time } = evaluated
  const at = step * plan.size
  const entry = plan.entryOf(step, index)
  const runs = isOneShot && numbers[entry + IS_ENTERED] === 1
  cells[to + REPLACES] = isOneShot ? 1 : 0
  cells[to + ANCHOR] = runs ? numbers[entry + ANCHOR] : isOneShot ? 0 : numbers[entry + SHIFT]
  cells[to + ANCHOR_TIME] = runs ? numbers[entry + ANCHOR_TIME] : 0
  cells[to + RATE] = runs ? numbers[entry + RATE] : 0
  cells[to + FACTOR + FROM] = numbers[entry + WEIGHT]
  cells[to + FACTOR + TARGET] = numbers[at + STATE] === index ? 1 : 0
  cells[to + FACTOR + SINCE] = numbers[at + SINCE]
  cells[to + FACTOR + SPAN] = numbers[at + SPAN]
  cells[to + STEP] = numbers[at + ID]
  const isEased = plan.easings[step] !== 'linear' && time < numbers[at + SINCE] + numbers[at + SPAN]
  const isWinding =
    numbers[entry + REWIND + SPAN] > 0 &&
    time < numbers[entry + REWIND + SINCE] + numbers[entry + REWIND + SPAN]
  // Just at its end, rounding may leave a line short of it.
  const isEnding = time >= numbers[entry + ENDS_AT] && time < numbers[entry + ENDS_AT] + 2 * LEAD
  return !isEased && !(runs && (isWinding || isEnding))
}

/** Writes the steered state in `evaluated` to a steering, for this moment alone. */
export function holdSteering({ isOneShot }: State, to: number): void {
  cells[to + REPLACES] = isOneShot ? 1 : 0
  cells[to + ANCHOR] = evaluated.position - evaluated.beginning
  cells[to + RATE] = cells[to + FACTOR + SPAN] = 0
  cells[to + FACTOR + TARGET] = evaluated.influence
  cells[to + STEP] = evaluated.step
}
