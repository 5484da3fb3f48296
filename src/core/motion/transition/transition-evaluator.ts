import { warn } from '../../logger'
import { cells, claimCells } from '../../memory/cells'
import type { Dependent } from '../../time/clock'
import { SINCE, SPAN } from '../../time/fade'
import type { Member } from '../../time/group'
import { readInput, type LiveInput } from '../../time/input'
import { change, evaluated, PRESENT, WHOLE, type Moment, type Stretch } from '../../time/moment'
import { ANCHOR, ANCHOR_TIME } from '../../time/line'
import { MemberGroup } from '../member-group'
import { Announcer, LAST_JUMPS, LAST_TIME } from './announcer'
import { canInertialize, Inertializer } from './inertializer'
import * as Step from './plan'
import type { Plan } from './plan'
import { isRecent, MARGIN, PlanSet } from './plan-set'
import { planned, Planner } from './planner'
import { RequestQueue, type Request } from './requests'
import { StatesInPlay } from './states-in-play'
import { copySteering, holdSteering, placeState, readProgress, weigh, weighed, type State } from './states'
import type { Rules, TransitionPlayOptions } from './transition-options'

/** After the last frame's two cells in its record: the times outside which even an idle one has work to do. */
const IDLE_FROM = 2
const IDLE_UNTIL = 3
const RECORD = 4

/** A transition's inside: it keeps the plans up to date with live input, and steers the members by them. */
export class TransitionEvaluator extends MemberGroup {
  /** Whether a frame has nothing to do for it. */
  #isIdle = false
  #source: LiveInput<string | null> | undefined = undefined
  readonly #at: number = claimCells(this, RECORD)
  members: readonly Member[] = []
  readonly planner = new Planner()
  readonly plans = new PlanSet()
  readonly announcer = new Announcer(this, this.#at)
  /** Whether any plan has a step that may be carrying the old pose over. */
  isCarrying = false
  /** What a ref or getter last gave. */
  sourced: string | null | undefined = undefined
  readonly #requests = new RequestQueue()
  #isBehind = true
  /** The clock's time when it was first polled, and whether that has changed since. */
  #firstTime = NaN
  #hasRun = false
  /** Whether a change may be in step, which makes its plan depend on the rates of the loops. */
  #syncs = false
  readonly #inPlay = new StatesInPlay(this.planner, this.announcer.lastFrame)

  setMember(state: State, member: Member | undefined): void {
    state.member = member
    if (member) member.place = state.index
    this.members = this.planner.states.flatMap((each) => each.member ?? [])
    this.plans.wakeAll(true)
    this.restructure()
  }

  setRules(rules: Rules): void {
    this.planner.rules = rules
    this.#syncs ||= [rules, ...(rules.pairs ?? []), ...(rules.schedule ?? [])].some(({ sync }) => sync)
    this.plans.wakeAll(true)
    this.restructure()
  }

  follow(source: LiveInput<string | null> | undefined): void {
    this.edit()
    this.#source = source
    if (!source) this.sourced = undefined
  }

  ask(state: State, style: TransitionPlayOptions | undefined, instance: number): void {
    this.edit()
    planned.now = this.clock.time
    this.#queue(state, style, instance)
    if (!style?.time || !(state.member instanceof MemberGroup) || this.findInstances()) return
    // How far a blend space goes depends on its pace. That is taken now, so that a later read makes no difference.
    this.clock.root.pass++
    state.member.poll(false)
    this.settle()
  }

  stateOf(instance: number): State {
    this.settle()
    this.clock.sync()
    const plan = this.plans.of(instance)
    evaluated.within = this.clock.time
    return this.planner.states[plan.get(plan.find(), Step.STATE) | 0]
  }

  poll(isFrame: boolean): void {
    const { clock } = this
    const at = this.#at
    if (this.#source && this.polledPass !== clock.root.pass) this.#readSource()
    const isInWindow = clock.time >= cells[at + IDLE_FROM] && clock.time < cells[at + IDLE_UNTIL]
    if (!this.#isIdle || this.isRestructured || !isInWindow) this.#work(isFrame)
    if (!isFrame) return
    cells[at + LAST_TIME] = clock.time
    cells[at + LAST_JUMPS] = clock.jumps
  }

  settle(): void {
    if (this.#isBehind || this.isRestructured) this.poll(false)
  }

  resize(): void {
    const { instances, plans } = this
    if (!instances) return
    plans.truncate(instances.count)
    this.#requests.truncate(instances.count)
    const divided = this.planner.states.filter(({ member }) => member?.isDivided)
    const needsOwn = divided.some(({ isOneShot }) => isOneShot || this.#syncs)
    for (let i = 0; needsOwn && i < instances.count; i++)
      if (plans.of(i) === plans.whole) plans.claim(i, instances).isStale = true
    this.#fallBehind()
    this.count = divided.length > 0 || plans.own.length > 0 ? instances.count : 0
    for (const { member } of divided) if (member instanceof MemberGroup) member.resize()
  }

  steer(member: Member, moment: Moment): void {
    // A blend space asks while it is polled, which may be before there is a plan that has it.
    if (this.isRestructured) return
    const plan = this.plans.of(moment.instance)
    const state = this.planner.states[member.place]
    const isHeld = moment.held === this
    const step = isHeld ? moment.heldStep : plan.find()
    if (isHeld && moment.heldProgress >= 0) weighed.progress = moment.heldProgress
    else if (moment.view === 'bones' && plan.get(step, Step.IS_INERTIAL)) weighed.progress = 1
    else {
      const { time } = evaluated
      // While another transition's step is measured, these weights stand still, so as not to count as its velocity.
      if (moment.held && !isHeld) evaluated.time = evaluated.within
      readProgress(plan, step)
      evaluated.time = time
    }
    weigh(plan, step, state, this.planner.missing)
    evaluated.influence *= weighed.weight
    evaluated.step = plan.get(step, Step.ID) | 0
    placeState(plan, step, state, moment.view === 'shown')
    if (weighed.weight === 0 && plan.get(step, Step.STATE) !== state.index && !member.isOverridden)
      evaluated.rate = 0
  }

  narrow({ place }: Member, stretch: Stretch): void {
    const plan = this.plans.of(stretch.instance)
    evaluated.within = stretch.within
    const step = plan.find()
    const at = step * plan.size + SINCE
    if (step > plan.first) stretch.from = Math.max(stretch.from, plan.numbers[at])
    if (step + 1 < plan.end) stretch.until = Math.min(stretch.until, plan.numbers[at + plan.size])
    if (plan.numbers[plan.entryOf(step, place) + Step.SHIFT] !== 0) stretch.isShifted = true
    if (plan.numbers[step * plan.size + Step.STATE] !== place) stretch.entered = stretch.audible = false
  }

  move(member: Member, instance: number): boolean {
    const plan = this.plans.of(instance)
    evaluated.within = this.clock.time
    const entry = plan.entryOf(plan.find(), member.place)
    const { numbers } = plan
    if (!this.planner.states[member.place].isOneShot) {
      change.to -= numbers[entry + Step.SHIFT]
      return false
    }
    if (plan.instance !== instance || !numbers[entry + Step.IS_ENTERED]) return true
    member.locate(instance)
    numbers[entry + ANCHOR] = change.to - evaluated.beginning
    numbers[entry + ANCHOR_TIME] = change.time
    numbers[entry + Step.ENDS_AT] = Infinity
    numbers[entry + Step.REWIND + SPAN] = 0
    this.plans.wake(plan).hasHistory = plan.isStale = true
    this.#fallBehind()
    return true
  }

  retime(member: Member, instance: number): void {
    if (!this.planner.states[member.place]?.isOneShot) return
    if (instance === WHOLE) this.plans.wakeAll(true)
    else this.plans.wake(this.plans.of(instance)).isStale = true
    this.#fallBehind()
  }

  /**
   * What carries a skeleton's pose over. With `attaches` it is made if there is none. Snapshots ask here, so that an app
   * without transitions does not download it with them.
   */
  inertializerOf(skeleton: Dependent, attaches = false): Inertializer | undefined {
    if (attaches) Inertializer.attach(skeleton, this)
    return Inertializer.of(skeleton)
  }

  recall(): void {
    for (let i = 0; i < this.owners.length; i++) Inertializer.attach(this.owners[i], this)
  }

  /** Goes on from a plan that has been written for it, whose last step came by `time`. It tells of no change. */
  resume(time: number): void {
    const { whole: plan } = this.plans
    const { clock } = this
    this.edit()
    this.#requests.length = 0
    this.#hasRun = plan.hasHistory = true
    this.#isBehind = this.isCarrying = plan.isStale = false
    planned.now = time
    this.planner.revise(this.plans.wake(plan))
    evaluated.within = cells[this.#at + LAST_TIME] = clock.time
    cells[this.#at + LAST_JUMPS] = clock.jumps
    this.announcer.skipTo(plan, plan.find())
    this.#inPlay.reset()
    this.#work(false)
  }

  steadyFor(): number {
    const { plans, clock } = this
    let steady = Infinity
    for (let i = WHOLE; i < plans.busyCount && steady > 0; i++) {
      const plan = i === WHOLE ? plans.whole : plans.busy[i]
      evaluated.within = clock.time
      const step = plan.find()
      const past = clock.time - plan.get(step, SINCE) - plan.get(step, SPAN)
      if (past < 0) return 0
      if (clock.rate < 0) steady = Math.min(steady, past)
      else if (step + 1 < plan.end) steady = Math.min(steady, plan.get(step + 1, SINCE) - clock.time)
    }
    // V8 boxes an Infinity that it has worked out, and not the constant.
    if (steady === Infinity) return Infinity
    return steady
  }

  #fallBehind(): void {
    this.#isBehind = true
    this.#isIdle = false
  }

  #queue(state: State, style: TransitionPlayOptions | undefined, instance: number): void {
    this.#fallBehind()
    if (this.planner.first === undefined && !style && !this.#hasRun && this.#requests.length === 0) {
      this.planner.first = state.name
      return this.plans.wakeAll(true)
    }
    this.#requests.push(state, style, instance)
    if (!style?.sync || this.#syncs) return
    this.#syncs = true
    this.restructure()
  }

  #readSource(): void {
    const { clock } = this
    this.polledPass = clock.root.pass
    const name = readInput(this.#source)
    if (name === undefined || name === this.sourced) return
    const state = this.planner.find((this.sourced = name))
    planned.now = clock.previous
    if (state && !state.isMissing) this.#queue(state, undefined, WHOLE)
    else warn(`A ref or getter asked a transition for the state "${name}", which it lacks. Nothing changes.`)
  }

  #work(isFrame: boolean): void {
    const { plans } = this
    while (this.isRestructured) this.#reviewStates()
    const { time } = this.clock
    if (Number.isNaN(this.#firstTime)) this.#firstTime = time
    this.#hasRun ||= time !== this.#firstTime
    if (this.#isBehind) this.#replan()
    evaluated.within = time
    plans.review()
    this.#advance(isFrame)
    const isLinear = this.#steerMembers()
    this.#isIdle =
      isLinear && isFrame && this.#hasRun && !this.#isBehind && (this.count === 0 || plans.busyCount === 0)
    this.#findIdleTimes()
  }

  /** Until its fade is over, and from then until the next step, a frame changes nothing of it. Going back may. */
  #findIdleTimes(): void {
    const { whole: plan, restingSince } = this.plans
    const { numbers, size } = plan
    const { time } = this.clock
    const at = plan.shown * size
    const next = plan.shown + 1 < plan.end ? numbers[at + size + SINCE] : Infinity
    const over = numbers[at + SINCE] + numbers[at + SPAN] + MARGIN
    const isSettled = this.#inPlay.isAlone || this.count > 0
    cells[this.#at + IDLE_FROM] = Math.max(restingSince, isSettled ? over : time)
    cells[this.#at + IDLE_UNTIL] = isSettled ? next : Math.max(Math.min(next, over), time)
  }

  /** Tells the members in play what the step does to them. Returns whether that holds for the rest of the step. */
  #steerMembers(): boolean {
    const { whole: plan } = this.plans
    let isLinear = this.planner.missing.length === 0
    for (let i = 0; i < this.#inPlay.length; i++) {
      const state = this.#inPlay.list[i]
      const member = state.member!
      this.clock.locate(PRESENT)
      const step = plan.find()
      if (isLinear) isLinear = copySteering(plan, step, state, member.steering)
      if (!isLinear) {
        if (state.isOneShot) member.locate(WHOLE)
        else evaluated.position = evaluated.beginning = 0
        evaluated.influence = 1
        this.steer(member, PRESENT)
        holdSteering(state, member.steering)
      }
      member.steerMembers?.()
    }
    return isLinear
  }

  #reviewStates(): void {
    const { states } = this.planner
    this.review()
    this.#inPlay.reset()
    for (const state of states) {
      const { member } = state
      const length = member?.loop === false && !member.isPinned ? member.duration : -1
      if (length !== state.length) this.plans.wakeAll(true)
      state.length = length
      state.isOneShot = length >= 0
      state.isPoseOnly = !!member?.tracks.every(
        ({ animator, hasValues }) => !hasValues && canInertialize(animator),
      )
    }
    this.planner.missing = states.filter(({ isMissing }) => isMissing)
    this.plans.wakeAll(false)
    for (const plan of this.plans.busy) plan.widen(states.length)
    this.#isBehind = true
    this.isCarrying = false
    this.resize()
  }

  #replan(): void {
    const { plans, planner, clock } = this
    const requests = this.#requests.list
    const count = this.#requests.length
    this.#isBehind = false
    this.#requests.length = 0
    for (let i = 0; i < plans.busyCount; i++) {
      const plan = plans.busy[i]
      if (!plan.isStale) continue
      plan.isStale = false
      planned.now = clock.previous
      if (plan.end > 0 && (this.#hasRun || plan.hasHistory) && planner.retime(plan)) plan.hasHistory = true
      planned.now = count > 0 ? requests[0].time : Math.max(this.announcer.lastFrame.time, clock.previous)
      if (plan.hasHistory) planner.revise(plan)
      else planner.begin(plan)
      this.announcer.resume(plan)
    }
    for (let i = 0; i < count; i++) {
      const { instance } = requests[i]
      const { instances } = this
      if (instance === WHOLE) {
        for (let own = 0; own < plans.own.length; own++) this.#grant(requests[i], plans.own[own])
        this.#grant(requests[i], plans.whole)
      } else if (instances && instance < instances.count) {
        if (this.count === 0) instances.markChanged(WHOLE)
        this.count = instances.count
        this.#grant(requests[i], plans.claim(instance, instances))
      }
    }
  }

  #grant({ state, style, hasStyle, time }: Request, plan: Plan | undefined): void {
    if (!plan) return
    planned.now = time
    this.planner.revise(this.plans.wake(plan), state, hasStyle ? style : undefined)
    plan.hasHistory = true
  }

  /** Takes the states of all steps since the last frame into play, and tells of the changes. */
  #advance(isFrame: boolean): void {
    const { plans, clock } = this
    let isCarrying = false
    let isAtRest = isFrame && this.count === 0
    for (let i = plans.busyCount - 1; i >= 0; i--) {
      const plan = plans.busy[i]
      // A request is made at the time of the last frame, and counts even if this frame lies before it.
      evaluated.within = this.announcer.lastFrame.time
      const latest = Math.max(plan.find(), plan.shown)
      evaluated.within = clock.time
      const step = plan.find()
      const hasMoved = latest !== step || step !== plan.shown || plan.get(step, Step.ID) !== plan.shownId
      // Events, travel and a shader's weights all need the frame that passes the end of a fade.
      evaluated.within = Math.min(clock.time, this.announcer.lastFrame.time)
      const isChanging = hasMoved || isRecent(plan, step)
      for (let s = Math.min(step, plan.shown); hasMoved && s <= Math.max(step, latest); s++)
        this.#inPlay.addStep(plan, s)
      if (isChanging && this.#inPlay.isAlone) this.#inPlay.addStep(plan, step)
      if (isChanging && this.count > 0) this.instances?.markChanged(plan.instance)
      if (isChanging && plan.get(step, Step.CARRIES)) isCarrying = true
      if (hasMoved) this.isCarrying = false
      if (isChanging) isAtRest = false
      if (isFrame && hasMoved) this.announcer.announce(plan, step)
      else if (isFrame) plans.rest(i)
    }
    if (isAtRest && !this.#inPlay.isAlone && !this.#inPlay.owesExits(this.stateOf(WHOLE)))
      this.#inPlay.reset(this.stateOf(WHOLE))
    const startsCarrying = isCarrying && !this.isCarrying
    this.isCarrying = isCarrying
    if (startsCarrying) this.recall()
  }
}
