import { SHOW, START, STEP } from '../../kernel/layout'
import { FixedSteps, STEP_RATE, type Follower } from '../modifiers/fixed-steps'
import type { Skeleton } from '../skeleton'
import type { Clock } from '../time/clock'
import { topGroupOf } from '../time/group'
import { Moment, WHOLE } from '../time/moment'
import { CALM_STEPS, Rest } from './rest'
import type { SpringState } from './spring-state'
import { StepPlan } from './step-plan'
import type { Surroundings } from './surroundings'

/** Takes a character's springs, or each instance's, through the steps of each frame. */
export class Simulation implements Follower {
  readonly #skeleton: Skeleton<never>
  readonly #state: SpringState
  readonly #surroundings: Surroundings
  readonly #plan: StepPlan
  readonly #fixedSteps: FixedSteps
  readonly #rest = new Rest()
  readonly #moment = new Moment()
  /** How many instances are under way, and how many were when the frame began. The others have to settle. */
  #started = 0
  #startedBefore = 0
  #isOn = false
  #isBusy = false
  #isStopped = false
  /** Whether each frame keeps what it takes to {@link retake} it. */
  #isRetaken = false
  /** What the pose that is being made does to the springs, and at which step; and the last that was taken. */
  #mode = SHOW
  #step = 0.5
  #taken = 0.5

  constructor(skeleton: Skeleton<never>, state: SpringState, clock: Clock, surroundings: Surroundings) {
    this.#skeleton = skeleton
    this.#state = state
    this.#surroundings = surroundings
    this.#plan = new StepPlan(clock, state.table, skeleton.instanceSet)
    this.#moment.clock = clock
    this.#fixedSteps = FixedSteps.of(skeleton)
    this.#fixedSteps.followers = [...this.#fixedSteps.followers, this]
  }

  get isMoving(): boolean {
    return this.#isOn && this.#plan.clock.rate !== 0 && !this.#rest.isReached
  }

  stop(): void {
    this.#fixedSteps.followers = this.#fixedSteps.followers.filter((each) => each !== this)
    this.#isOn = false
    this.#isStopped = true
  }

  forget(first: number): void {
    this.#started = Math.min(this.#started, Math.max(first, 0))
    this.#startedBefore = Math.min(this.#startedBefore, this.#started)
  }

  begin(): void {
    if (this.#isStopped) return
    this.#plan.clock.sync()
    const isOn = this.#surroundings.isOn()
    const isChanged = isOn && this.#surroundings.hasPoseChanged()
    const goesOn = this.#plan.advance(this.#rest.isReached, isChanged)
    this.#isOn = isOn && !this.#isStopped
    if (!goesOn || !this.#isOn) this.forget(WHOLE)
    if (!this.#isOn) return
    if (isChanged) this.#rest.disturb()
    this.#state.reserve(this.#count)
    if (this.#isRetaken) this.#state.keep()
    this.#startedBefore = this.#started
    this.#follow()
  }

  end(): void {
    if (!this.#isOn) return
    const plan = this.#plan
    const isSettling = this.#started < this.#count
    this.#isBusy = true
    try {
      if (isSettling) this.#settle()
      this.#takeSteps()
    } finally {
      this.#mode = SHOW
      this.#taken = plan.last
      this.#isBusy = false
    }
    if (isSettling) this.#rest.restart(plan.last - plan.settleFrom)
    else if (plan.last > plan.before) this.#rest.count(plan.last - plan.before)
    this.#surroundings.notePose()
  }

  /** Takes the frame's steps again, if the program has moved the character since. */
  retake(): void {
    const surroundings = this.#surroundings
    const { clock } = this.#plan
    const isKept = this.#isRetaken || this.#startedBefore === 0
    this.#isRetaken = true
    if (!isKept || !this.#isOn || clock.rate === 0) return
    let isMoved = false
    surroundings.locate()
    for (let i = 0; i < this.#started && !isMoved; i++)
      isMoved = !this.#state.paths.isAt(i, surroundings.matrixOf(i))
    if (!isMoved) return
    if (this.#rest.isReached) clock.root.onEdit?.()
    if (this.#startedBefore > 0) this.#state.restore()
    this.#state.reserve(this.#count)
    this.#started = this.#startedBefore
    this.#follow()
    this.end()
  }

  /** Settles ahead of the frame for a reader, if a clock that does not run has been told another time. */
  catchUp(): void {
    const plan = this.#plan
    plan.clock.sync()
    if (plan.clock.rate !== 0 || plan.clock.time === plan.time || this.#isBusy) return
    this.#skeleton.refresh()
    this.begin()
    this.end()
  }

  /** Its turn among the modifiers. */
  apply(moment: Moment): void {
    const state = this.#state
    const plan = this.#plan
    const index = Math.max(moment.instance, 0)
    const isOnClock = moment.clock === plan.clock
    let mode = this.#mode
    if (mode === SHOW && index >= this.#started) return
    // The program's own modifiers have the skeleton posed at the steps already.
    if (this.#fixedSteps.isStep && isOnClock && moment.time * STEP_RATE > plan.before + 0.5) {
      this.#taken = this.#step = Math.round(moment.time * STEP_RATE)
      mode = STEP
    }
    if (mode === SHOW && !(state.weight > 0)) return
    state.fraction = state.paths.fraction = 1
    if (mode === SHOW)
      state.fraction = Math.min(
        1,
        Math.max(0, (isOnClock ? moment.time : plan.time) * STEP_RATE - this.#taken),
      )
    else if (index < this.#startedBefore)
      state.paths.fraction = Math.max(0, (this.#step / STEP_RATE - plan.from) / (plan.time - plan.from))
    if (state.run(index, mode)) this.#rest.isStirred = true
  }

  get #count(): number {
    return this.#skeleton.instanceSet?.count ?? 1
  }

  /** Reads where the frame ends for those that are under way. */
  #follow(): void {
    const surroundings = this.#surroundings
    const { paths } = this.#state
    const plan = this.#plan
    let isMoved = false
    this.#taken = plan.last
    if (this.#started > 0) this.#taken = plan.before
    paths.duration = plan.time - plan.from
    surroundings.locate()
    for (let i = 0; i < this.#started; i++) if (paths.moveTo(i, surroundings.matrixOf(i))) isMoved = true
    if (isMoved) this.#rest.disturb()
    if (isMoved && plan.clock.rate === 0 && !plan.clock.isPaused) this.forget(WHOLE)
  }

  #takeSteps(): void {
    const skeleton = this.#skeleton
    const plan = this.#plan
    // A frame that falls on a step shows that step's own pose.
    const isShown = !skeleton.instanceSet && plan.time * STEP_RATE - plan.last < 1e-6
    for (this.#step = this.#taken + 1; this.#step <= plan.last - Number(isShown); this.#step++)
      for (let i = 0; i < this.#startedBefore; i++) this.#pose(i, STEP)
    this.#fixedSteps.finish()
    if (plan.time !== plan.from) skeleton.invalidate()
    if (this.#step !== plan.last || this.#startedBefore === 0) return
    this.#mode = STEP
    skeleton.solve(skeleton.workspace.allBones)
  }

  /** Starts instances from the animation some way back, and steps them through it to the present. */
  #settle(): void {
    const { tracks } = this.#skeleton
    // States of a transition that are out of play by now have their part in the past.
    this.#moment.held = this
    for (let i = 0; i < tracks.length; i++) topGroupOf(tracks[i].controller)?.recall?.()
    this.#state.paths.duration = 1 / STEP_RATE
    try {
      for (; this.#started < this.#count && this.#isOn; this.#started++) this.#settleOne(this.#started)
    } finally {
      this.#moment.held = undefined
      this.#surroundings.restore()
    }
  }

  #settleOne(index: number): void {
    const surroundings = this.#surroundings
    const { paths } = this.#state
    const { settleFrom, last, time } = this.#plan
    const moment = this.#moment
    const { isStirred } = this.#rest
    this.#step = settleFrom
    paths.start(index, surroundings.recall(this.#momentOf(index), true))
    this.#pose(index, START)
    while (++this.#step <= last) {
      paths.moveTo(index, surroundings.recall(this.#momentOf(index), false))
      // Only the last few steps say whether it has come to rest.
      if (this.#step === last - CALM_STEPS) this.#rest.isStirred = isStirred
      this.#pose(index, STEP)
    }
    moment.time = moment.within = time
    paths.moveTo(index, surroundings.recall(moment, false))
  }

  #momentOf(index: number): Moment {
    const moment = this.#moment
    moment.time = moment.within = this.#step / STEP_RATE
    moment.instance = this.#skeleton.instanceSet ? index : WHOLE
    return moment
  }

  #pose(index: number, mode: number): void {
    this.#mode = mode
    this.#fixedSteps.pose(this.#momentOf(index))
    this.#mode = SHOW
  }
}
