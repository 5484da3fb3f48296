import { warn } from '../../logger'
import { Clock, type Instant } from '../../time/clock'
import type { Controller } from '../../time/controller'
import type { ControllerGroup, Member, Stretch } from '../../time/controller-options'
import type { EventCursor } from '../../time/events'
import { readInput, type LiveInput } from '../../time/input'
import type { Track } from '../../track'
import { unknownName } from '../../unknown-name'
import { MemberCursor } from '../member-cursor'
import { newStretch } from '../membership'
import { Plan } from './plan'
import { FOR_BONES, held } from './probe'
import { canSmooth, Smoother, type Carrier } from './smoother'
import type { State, Step } from './step'
import type { Rules, TransitionStyle } from './transition-options'

/** With a `style` it comes from `play`, which may start a one-shot again. */
interface Request {
  name: string | null
  time: number
  style: TransitionStyle | undefined
}

const frozen = /* @__PURE__ */ newStretch()

/** A transition's inside: it keeps the plan up to date with live input, and steers the members by it. */
export class Switchboard implements ControllerGroup, Carrier {
  readonly plan = new Plan()
  clock = new Clock()
  time = 0.5
  carrying: Step | undefined = undefined
  /** In the order of the plan's states. */
  #members: (Member | undefined)[] = []
  #weights = new Float64Array(1)
  #first: string | null | undefined = undefined
  #source: LiveInput<string | null> | undefined = undefined
  #sourced: string | null | undefined = undefined
  /** They wait for the next evaluation, by when React has added every state and getters are ready to run. */
  readonly #requests: Request[] = []
  #isStale = true
  /** Whether live input has left a past that the rules alone would not give. */
  #hasHistory = false
  /** The clock's time when it was first evaluated, and whether that has changed since. */
  #firstTime = NaN
  #hasRun = false
  #tickedPass = -1
  #seenEdits = -1

  checkName(name: string | null): void {
    if (this.#knows(name)) return
    const names = this.plan.states.flatMap((state) => (state.member ? state.name! : []))
    throw unknownName('state', name!, 'The transition', names)
  }

  seat(state: State, member: Member | undefined): void {
    state.member = member
    this.clock = member?.clock ?? this.clock
    this.#isStale = true
    if (!this.plan.states.some((each) => each.member)) this.carrying = undefined
  }

  setRules(rules: Rules): void {
    this.clock.edit()
    this.plan.rules = rules
    this.#isStale = true
  }

  follow(source: LiveInput<string | null> | undefined): void {
    this.clock.edit()
    this.#source = source
    if (!source) this.#sourced = undefined
  }

  ask(name: string | null, style: TransitionStyle | undefined): void {
    this.#findClock()
    this.#queue({ name, style, time: this.clock.edit() })
  }

  currentStep(): Step {
    if (this.#isBehind) this.tick()
    this.clock.sync()
    return this.plan.find(this.clock)
  }

  tick(): void {
    if (this.#tickedPass === this.clock.root.pass && !this.#isBehind) return
    this.#settle()
    const { clock, plan } = this
    this.#tickedPass = clock.root.pass
    this.time = clock.time
    const step = plan.find(clock)
    const carrying = step.isCarrying(clock) ? step : undefined
    if (carrying && (carrying !== this.carrying || this.#seenEdits !== clock.root.edits))
      this.#attachSmoothers()
    this.carrying = carrying
  }

  steer(member: Member, at: Instant): void {
    if (this.#isBehind) {
      const { position } = member
      this.tick()
      member.position = position
    }
    const { plan } = this
    const forced = held.step
    const step = forced && plan.states[forced.state.index] === forced.state ? forced : plan.find(at)
    const index = this.#members.indexOf(member)
    // While another transition's step is measured, this one's weights stand still, so as not to count as its velocity.
    frozen.time = FOR_BONES.within
    step.evaluate(forced && step !== forced ? frozen : at)
    if (at === FOR_BONES && step.isInertial) step.progress = 1
    if (step === forced && held.progress >= 0) step.progress = held.progress
    step.weigh(plan.states, this.#weights)
    member.influence *= this.#weights[index]
    const entry = index < step.entries.length ? step.entries[index] : undefined
    if (entry) entry.place(member, at, at === this.clock)
    else if (plan.states[index].isOneShot) member.position = member.beginning
  }

  steadyFor(): number {
    const { plan, clock } = this
    const step = plan.find(clock)
    const past = clock.time - step.time - step.span
    if (past < 0) return 0
    if (clock.rate < 0) return past
    return plan.index + 1 < plan.steps.length ? plan.steps[plan.index + 1].time - clock.time : Infinity
  }

  rateOf(member: Member): number {
    return this.plan.find(this.clock).state.member === member || member.influence > 0 ? member.rate : 0
  }

  narrow(member: Member, stretch: Stretch): void {
    const { plan } = this
    const step = plan.find(stretch)
    if (plan.index > 0) stretch.from = Math.max(stretch.from, step.time)
    if (plan.index + 1 < plan.steps.length)
      stretch.until = Math.min(stretch.until, plan.steps[plan.index + 1].time)
    if (step.state.member !== member) stretch.entered = stretch.audible = false
  }

  cursorFor(controller: Controller): EventCursor {
    return new MemberCursor(controller)
  }

  get tracks(): Track[] {
    return this.#members.flatMap((member) => member?.tracks ?? [])
  }

  get #isBehind(): boolean {
    return this.#isStale || this.#requests.length > 0
  }

  #knows(name: string | null): boolean {
    return this.plan.states.some((state) => state.name === name && !state.isMissing)
  }

  #findClock(): void {
    const { states } = this.plan
    for (let i = states.length - 1; i > 0; i--) this.clock = states[i].member?.clock ?? this.clock
  }

  #queue(request: Request): void {
    if (this.#first === undefined && !request.style && !this.#hasRun && this.#requests.length === 0) {
      this.#first = request.name
      this.#isStale = true
    } else this.#requests.push(request)
  }

  /** Takes in all that has changed since the last evaluation. */
  #settle(): void {
    const { plan } = this
    const { states } = plan
    for (let i = 1; i < states.length; i++) states[i].member?.readInputs()
    this.#findClock()
    const { clock } = this
    const sourced = this.#source && readInput(this.#source)
    if (sourced !== undefined && sourced !== this.#sourced) this.#takeSourced(sourced)
    if (Number.isNaN(this.#firstTime)) this.#firstTime = clock.time
    this.#hasRun ||= clock.time !== this.#firstTime

    for (let i = 1; i < states.length; i++) {
      const { member, isOneShot, rate, length } = states[i]
      if (!member) continue
      states[i].rate = isOneShot ? member.rate : 0
      states[i].length = isOneShot ? member.duration : 0
      if (states[i].length !== length) this.#isStale = true
      if (states[i].rate !== rate) this.#changeRate(states[i], rate)
    }
    if (this.#isBehind) this.#replan()
  }

  #takeSourced(name: string | null): void {
    this.#sourced = name
    if (this.#knows(name)) this.#queue({ name, style: undefined, time: this.clock.previous })
    else warn(`A ref or getter asked a transition for the state "${name}", which it lacks. Nothing changes.`)
  }

  /** Keeps a one-shot's new speed as an anchor, so that it goes on from where it is. */
  #changeRate(state: State, old: number): void {
    this.#isStale = true
    const time = this.clock.previous
    const entry = this.plan.find(newStretch(time)).entries[state.index]
    if (!entry || !this.#hasRun) return
    this.#hasHistory = true
    if (time > entry.anchorTime) {
      entry.anchor += old * (Math.min(time, entry.endsAt) - entry.anchorTime)
      entry.anchorTime = time
    }
    entry.rate = state.rate
    entry.endsAt = Infinity
  }

  #replan(): void {
    const { plan } = this
    const requests = this.#requests.splice(0)
    if (this.#isStale && !this.#hasHistory) plan.begin(this.#first)
    else if (this.#isStale) plan.revise(requests[0]?.time ?? Math.max(this.time, this.clock.previous))
    for (const { name, time, style } of requests) {
      const state = plan.stateNamed(name)
      plan.revise(time, (last) => (style || state !== last.state) && plan.enter(state, time, style ?? {}))
      this.#hasHistory = true
    }
    this.#isStale = false
    this.#members = plan.states.map((state) => state.member)
    if (this.#weights.length !== plan.states.length) this.#weights = new Float64Array(plan.states.length)
  }

  #attachSmoothers(): void {
    this.#seenEdits = this.clock.root.edits
    for (const { animator } of this.tracks) if (canSmooth(animator)) Smoother.attach(animator, this)
  }
}
