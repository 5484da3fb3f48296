import { FROM, SINCE, SPAN, TARGET } from '../../time/fade'
import { change, evaluated } from '../../time/moment'
import { ANCHOR, ANCHOR_TIME, bendLine, RATE } from '../../time/line'
import { MemberGroup } from '../member-group'
import * as Step from './plan'
import type { Plan } from './plan'
import { findEnd, handOnWeights, placeState, State } from './states'
import {
  nextOf,
  styleOf,
  type Rules,
  type TransitionCue,
  type TransitionPlayOptions,
} from './transition-options'

/** The time of the step that is being added, and the times from and until which hand-backs are planned. */
export const planned = { time: 0.5, now: 0.5, until: 0.5 }

/** A transition's states and rules, and the steps that follow from them. One serves all of a crowd's plans. */
export class Planner {
  /** The nameless state comes first. */
  readonly states = [new State(null, 0)]
  missing: readonly State[] = []
  /** The state that was asked for before the first frame. */
  first: string | null | undefined = undefined
  /** How far a restore has moved the schedule. */
  scheduleShift = 0
  #rules: Rules = {}
  /** The schedule, in order of time. */
  #cues: readonly TransitionCue[] = []
  readonly #named = new Map<string | null, State>([[null, this.states[0]]])

  get rules(): Rules {
    return this.#rules
  }

  set rules(rules: Rules) {
    const isMoved =
      this.scheduleShift !== 0 && JSON.stringify(rules.schedule) === JSON.stringify(this.#rules.schedule)
    this.#rules = rules
    this.moveSchedule(0, isMoved ? this.scheduleShift : 0)
  }

  /** Has the schedule's time `from` fall at the clock's time `to`. */
  moveSchedule(from: number, to: number): void {
    const cues = this.#rules.schedule?.toSorted((a, b) => a.at - b.at) ?? []
    // Rounding must not put a cue that is still to come in the past.
    const move = (at: number): number => to + (at > from ? Math.max(at - from, Step.LEAD) : at - from)
    this.scheduleShift = to - from
    this.#cues = to === from ? cues : cues.map((cue) => ({ ...cue, at: move(cue.at) }))
  }

  find(name: string | null): State | undefined {
    return this.#named.get(name)
  }

  /** The state of a name, which is new if the transition has never had it. */
  stateNamed(name: string): State {
    if (!this.#named.has(name)) this.#named.set(name, new State(name, this.states.length))
    const state = this.#named.get(name)!
    return (this.states[state.index] = state)
  }

  /** Plans everything afresh from the declared rules. */
  begin(plan: Plan): void {
    const cue = this.first === undefined ? this.#cues[0] : undefined
    const state = this.find(this.first ?? cue?.to ?? null)!
    plan.first = plan.end = plan.shown = 0
    plan.push()
    plan.numbers[TARGET] = 1
    plan.numbers[SINCE] = planned.now = -Infinity
    plan.numbers[Step.STATE] = state.index
    plan.numbers[Step.HOME] = state.isOneShot ? -1 : state.index
    plan.easings[0] = 'linear'
    evaluated.time = 0
    state.member?.findStart(plan.instance)
    planned.time = cue?.at ?? evaluated.time
    this.#startEntry(plan, 0, state)
    this.#extend(plan, cue ? 1 : 0)
  }

  /** Keeps what came up to `planned.now`, enters a state then if one is given, and plans the rest again. */
  revise(plan: Plan, state?: State, style?: TransitionPlayOptions): void {
    planned.time = evaluated.within = planned.now
    plan.keepUntil(plan.find())
    // Only `play`, which has a style, starts a one-shot again.
    if (state && (style || state.index !== plan.get(plan.end - 1, Step.STATE)))
      this.#enter(plan, state, style)
    this.#extend(plan, 0)
  }

  /** Lets one-shots whose speed has changed go on from where they are at `planned.now`. Returns whether any has. */
  retime(plan: Plan): boolean {
    const { numbers } = plan
    let hasChanged = false
    evaluated.within = planned.now
    const step = plan.find()
    for (let i = 1; i < this.states.length; i++) {
      const entry = plan.entryOf(step, i)
      if (!this.states[i].isOneShot || !numbers[entry + Step.IS_ENTERED]) continue
      this.states[i].member!.locate(plan.instance)
      if (evaluated.rate === numbers[entry + RATE]) continue
      const anchorTime = numbers[entry + ANCHOR_TIME]
      const since = Math.max(planned.now, anchorTime)
      change.to = evaluated.rate
      change.time = Math.min(since, numbers[entry + Step.ENDS_AT] + 2 * Step.LEAD)
      // Every step since it was entered, so that going back shows no jump between them.
      for (
        let at = entry;
        at >= plan.first * plan.size && numbers[at + ANCHOR_TIME] === anchorTime;
        at -= plan.size
      ) {
        bendLine(numbers, at)
        numbers[at + ANCHOR_TIME] = since
        numbers[at + Step.ENDS_AT] = Infinity
      }
      hasChanged = true
    }
    return hasChanged
  }

  #extend(plan: Plan, firstCue: number): void {
    const cues = this.#cues
    for (let i = firstCue; i < cues.length; i++) {
      if (cues[i].at <= planned.now) continue
      planned.until = cues[i].at
      this.#handBack(plan)
      planned.time = cues[i].at
      this.#enter(plan, this.find(cues[i].to)!, cues[i])
    }
    planned.until = Infinity
    this.#handBack(plan)
  }

  /** Follows one-shots to where they lead, as long as they end before `planned.until`. */
  #handBack(plan: Plan): void {
    for (;;) {
      const { numbers } = plan
      const last = plan.end - 1
      const state = this.states[plan.get(last, Step.STATE) | 0]
      const entry = plan.entryOf(last, state.index)
      if (!state.isOneShot) return
      findEnd(plan, last, state)
      const endsAt = numbers[entry + Step.ENDS_AT]

      const next = nextOf(this.#rules, state.name!)
      const home = plan.get(last, Step.HOME) | 0
      const target = next === undefined ? home >= 0 && this.states[home] : next !== false && this.find(next)
      if (!target || (next === undefined && target.isOneShot) || !(endsAt + 2 * Step.LEAD < planned.until))
        return
      planned.time = Math.max(planned.now, endsAt)
      this.#enter(plan, target, undefined)
    }
  }

  /** Adds a step at `planned.time`, after all the others. A loop that is current is entered only part-way. */
  #enter(plan: Plan, state: State, given: TransitionPlayOptions | undefined): void {
    const { states } = this
    const old = states[plan.get(plan.end - 1, Step.STATE) | 0]
    const isPlaced = given?.time !== undefined && state.member?.isPinned === false
    if (state === old && !state.isOneShot && !isPlaced) return
    const { time } = planned
    const { duration, easing, mode, sync } = styleOf(this.#rules, old.name, state.name, given)
    const step = plan.push()
    const { numbers } = plan
    const at = step * plan.size
    const entry = plan.entryOf(step, state.index)
    numbers[at + SINCE] = time
    handOnWeights(plan, step, this)
    const shows = numbers[entry + Step.WEIGHT] > 0
    const restarts = (state.isOneShot || isPlaced) && shows && duration > 0
    evaluated.time = time
    const goesOnCarrying = plan.get(step - 1, Step.CARRIES_ALL) === 1 && plan.isCarrying(step - 1)
    plan.easings[step] = easing
    numbers[at + SPAN] = duration
    numbers[at + Step.STATE] = state.index
    if (!state.isOneShot) numbers[at + Step.HOME] = state.index
    numbers[at + Step.IS_INERTIAL] = mode === 'inertial' ? 1 : 0
    numbers[at + Step.CARRIES] = duration > 0 && plan.before(step) >= 0 ? 1 : 0
    numbers[at + Step.CARRIES_ALL] = mode === 'inertial' || restarts || goesOnCarrying ? 1 : 0

    if (state.isOneShot || isPlaced || (sync && !shows)) this.#startEntry(plan, step, state)
    if (isPlaced) enterPartWay(plan, step, state, given)
    else if (sync && !shows && !state.isOneShot) bringInStep(plan, step, old, state)
    if (restarts && state.isOneShot && !state.isPoseOnly) rewind(plan, step, state)
  }

  #startEntry(plan: Plan, step: number, { index, member }: State): void {
    const { numbers } = plan
    const entry = plan.entryOf(step, index)
    member?.locate(plan.instance)
    numbers[entry + ANCHOR] = numbers[entry + Step.SHIFT] = numbers[entry + Step.REWIND + SPAN] = 0
    numbers[entry + ANCHOR_TIME] = planned.time
    numbers[entry + RATE] = member ? evaluated.rate : 0
    numbers[entry + Step.IS_ENTERED] = 1
    numbers[entry + Step.ENDS_AT] = Infinity
  }
}

function enterPartWay(plan: Plan, step: number, state: State, { time }: TransitionPlayOptions): void {
  const member = state.member!
  const entry = plan.entryOf(step, state.index)
  evaluated.time = plan.get(step, SINCE)
  member.locate(plan.instance)
  // A blend space's position counts cycles.
  const position = member instanceof MemberGroup ? time! * evaluated.rate : time!
  if (state.isOneShot)
    plan.numbers[entry + ANCHOR] = Math.min(position, member.duration) - evaluated.beginning
  else plan.numbers[entry + Step.SHIFT] = position - evaluated.position
}

/** Brings the phases together in the middle of the fade, where both show most. */
function bringInStep(plan: Plan, step: number, old: State, { member, index }: State): void {
  if (!old.member?.duration || !member || old.isOneShot) return
  evaluated.time = plan.get(step, SINCE) + plan.get(step, SPAN) / 2
  old.member.locate(plan.instance)
  placeState(plan, step - 1, old, true)
  const gone =
    ((evaluated.position - evaluated.beginning) / old.member.duration) * Math.sign(evaluated.rate || 1)
  const { duration } = member
  member.locate(plan.instance)
  const ahead = gone * Math.sign(evaluated.rate || 1) * duration - (evaluated.position - evaluated.beginning)
  plan.numbers[plan.entryOf(step, index) + Step.SHIFT] = ahead - Math.floor(ahead / duration) * duration || 0
}

/** Morphs, materials and sampled crowds have no pose to carry over, so a restart winds their playhead back. */
function rewind(plan: Plan, step: number, state: State): void {
  const at = plan.entryOf(step, state.index) + Step.REWIND
  plan.numbers[at + SINCE] = evaluated.time = plan.get(step, SINCE)
  plan.numbers[at + SPAN] = plan.get(step, SPAN)
  state.member!.locate(plan.instance)
  placeState(plan, step - 1, state, true)
  const entersAt = evaluated.beginning + plan.numbers[at - Step.REWIND + ANCHOR]
  plan.numbers[at + FROM] = Math.min(Math.max(evaluated.position, 0), state.member!.duration) - entersAt
}
