import type { Instant } from '../../time/clock'
import type { Stretch } from '../../time/controller-options'
import { newStretch } from '../membership'
import { canSmooth } from './smoother'
import { Entry, State, Step } from './step'
import { nextOf, styleOf, type Rules, type TransitionCue, type TransitionStyle } from './transition-options'

/** How many past steps are kept once there is live input. Scrubbing further back shows the oldest. */
const MEMORY = 64

/** A transition's steps in order of time: those that have been asked for, and those that will follow from them. */
export class Plan {
  rules: Rules = {}
  /** The nameless state comes first. */
  readonly states = [new State(null, 0)]
  steps = [new Step(-Infinity, this.states[0])]
  /** The index of the step that was found last. */
  index = 0

  stateNamed(name: string | null): State {
    const known = this.states.find((state) => state.name === name)
    return known ?? this.states[this.states.push(new State(name, this.states.length)) - 1]
  }

  /** The step in force at a moment. */
  find(at: Instant | Stretch): Step {
    const { steps } = this
    const time = 'within' in at ? at.within : at.time
    let index = Math.min(this.index, steps.length - 1)
    while (index > 0 && steps[index].time > time) index--
    while (index < steps.length - 1 && steps[index + 1].time <= time) index++
    return steps[(this.index = index)]
  }

  /** Plans everything afresh from the declared rules. */
  begin(first: string | null | undefined): void {
    const cues = this.#cuesAfter(-Infinity)
    const cue = first === undefined ? cues.shift() : undefined
    const step = new Step(-Infinity, this.stateNamed(first ?? cue?.to ?? null))
    const { state } = step
    step.entries[state.index] = new Entry(cue?.at ?? state.member?.start ?? 0, state.rate)
    step.home = state.isOneShot ? undefined : state
    this.steps = [step]
    this.#extend(-Infinity, cues)
  }

  /** Keeps what came up to `time`, lets `change` add to it, and plans the rest again. */
  revise(time: number, change?: (last: Step) => void): void {
    const last = this.find(newStretch(time))
    this.steps = this.steps.slice(Math.max(0, this.index - MEMORY), this.index + 1)
    this.steps[0].carries = undefined
    change?.(last)
    this.#extend(time, this.#cuesAfter(time))
  }

  /** Adds a step after all the others. Only a one-shot can be entered while it is the current state. */
  enter(state: State, time: number, given: TransitionStyle): void {
    const last = this.steps.at(-1)!
    if (state === last.state && !state.isOneShot) return
    const style = styleOf(this.rules, last.state.name, state.name, given)
    const step = new Step(time, state)
    step.span = style.duration
    step.easing = style.easing
    step.isInertial = style.mode === 'inertial'
    step.home = state.isOneShot ? last.home : state
    step.from = new Float64Array(this.states.length)
    const at = newStretch(time)
    last.evaluate(at)
    last.weigh(this.states, step.from)
    step.entries = [...last.entries]

    const shows = step.from[state.index] > 0
    const restarts = state.isOneShot && shows && step.span > 0
    if (state.isOneShot) step.entries[state.index] = new Entry(time, state.rate)
    else if (style.sync && !shows) step.entries[state.index] = inStepWith(last, step)
    if (restarts) rewind(last, step)

    if (step.span > 0) step.carries = this.steps.findLast((each) => each.time < time)
    step.carriesAll = step.isInertial || restarts || (last.carriesAll && last.isCarrying(at))
    this.steps.push(step)
  }

  #cuesAfter(time: number): TransitionCue[] {
    return (this.rules.schedule ?? []).filter(({ at }) => at > time).sort((a, b) => a.at - b.at)
  }

  #extend(now: number, cues: readonly TransitionCue[]): void {
    for (const cue of cues) {
      this.#handBack(now, cue.at)
      this.enter(this.stateNamed(cue.to), cue.at, cue)
    }
    this.#handBack(now, Infinity)
  }

  /** Follows one-shots to where they lead, as long as they end before `until`. */
  #handBack(now: number, until: number): void {
    for (;;) {
      const { state, entries, home } = this.steps.at(-1)!
      const entry = entries[state.index]
      if (!state.isOneShot || !entry) return
      entry.findEnd(state)
      const next = nextOf(this.rules, state.name!)
      const target = next === undefined ? home : next !== false && this.stateNamed(next)
      if (!target || (next === undefined && target.isOneShot) || !(entry.endsAt < until)) return
      this.enter(target, Math.max(now, entry.endsAt), {})
    }
  }
}

/** Where a state stands at a moment of a step. It leaves its member to be evaluated again. */
function positionOf({ member, index }: State, step: Step, time: number): number {
  member!.position = member!.positionAt(time)
  step.entries[index]?.place(member!, newStretch(time), true)
  return member!.position
}

/** Brings the phases together in the middle of the fade, where both show most. */
function inStepWith(last: Step, { state, time, span }: Step): Entry {
  const entry = new Entry(time, 0)
  const [old, { member }] = [last.state.member, state]
  if (!old?.duration || !member || last.state.isOneShot) return entry
  const middle = time + span / 2
  const gone =
    ((positionOf(last.state, last, middle) - old.beginning) / old.duration) * Math.sign(old.rate || 1)
  const ahead =
    gone * Math.sign(member.rate || 1) * member.duration - (member.positionAt(middle) - member.beginning)
  // Always forwards, so that the playhead does not come to the clip's start a second time.
  entry.shift = ahead - Math.floor(ahead / member.duration) * member.duration || 0
  return entry
}

/** Morphs, materials and crowds have no pose to carry over, so for them a restart winds the playhead back. */
function rewind(last: Step, { state, time, span, entries }: Step): void {
  const { tracks, duration, beginning } = state.member!
  const isPoseOnly = tracks.every(
    (track) =>
      canSmooth(track.animator) &&
      !track.animator.slots.some(({ feeds }) => feeds.some((feed) => feed.track === track)),
  )
  if (isPoseOnly) return
  const gap = Math.min(Math.max(positionOf(state, last, time), 0), duration) - beginning
  entries[state.index]!.rewind = { gap, since: time, span }
}
