import { SHOW, START, STEP } from '../../kernel/layout'
import { FixedSteps, lastStepOf, STEP_RATE, type Follower } from '../modifiers/fixed-steps'
import type { ModifierWeight } from '../modifiers/modifier-weight'
import type { Skeleton } from '../skeleton'
import type { Clock } from '../time/clock'
import { evaluated, LAST_FRAME, Moment, WHOLE } from '../time/moment'
import { CALM_STEPS, Rest } from './rest'
import { settleFrom } from './settling'
import type { SpringState } from './spring-state'

/** What a simulation needs to know of the scene. World matrices are valid until the next call. */
export interface Surroundings {
  /** Whether the springs show at all. */
  isOn(): boolean
  /** Whether the pose may have changed since {@link notePose}. */
  hasPoseChanged(): boolean
  notePose(): void
  /** Goes before the calls to {@link matrixOf}. */
  locate(): void
  matrixOf(instance: number): readonly number[]
  /** Where tracks and root motion put an instance at a moment. Moments come in order, from one that `isFirst`. */
  recall(moment: Moment, isFirst: boolean): readonly number[]
  /** Goes after those. */
  restore(): void
}

/**
 * The most steps, of all instances together, that a frame takes to catch up. A crowd whose steps take longer than
 * they last would otherwise fall further behind with each frame.
 */
const MOST_CATCHING_UP = 16_384

/** Decides which steps a character's springs take in each frame, and takes them. */
export class Simulation implements Follower {
  readonly rest = new Rest()
  readonly #skeleton: Skeleton<never>
  readonly #state: SpringState
  readonly #strength: ModifierWeight
  readonly #surroundings: Surroundings
  readonly #clock: Clock
  readonly #fixedSteps: FixedSteps
  readonly #moment = new Moment()
  /** The times at which the frame began and ends, and the clock's count of seeks. */
  #from = NaN
  #time = NaN
  #jumps = 0
  /** The last step before the frame, the last that has been taken, and the frame's last. */
  #first = 0.5
  #taken = 0.5
  #last = 0.5
  /** How many instances are under way, and how many were when the frame began. The others have to settle. */
  #started = 0
  #startedBefore = 0
  /** The step that those start from. */
  #settleFrom = 0.5
  #isOn = false
  #isBusy = false
  #isStopped = false
  /** Whether each frame keeps what it takes to {@link retake} it. */
  #isRetaken = false
  /** What the pose that is being made does to the springs, and at which step. */
  #mode = SHOW
  #step = 0.5

  constructor(
    skeleton: Skeleton<never>,
    state: SpringState,
    strength: ModifierWeight,
    surroundings: Surroundings,
  ) {
    this.#skeleton = skeleton
    this.#state = state
    this.#strength = strength
    this.#surroundings = surroundings
    this.#moment.clock = this.#clock = strength.fader.clock
    this.#fixedSteps = (skeleton.stack!.fixedSteps ??= new FixedSteps(skeleton)) as FixedSteps
    this.#fixedSteps.followers = [...this.#fixedSteps.followers, this]
  }

  get isMoving(): boolean {
    return this.#isOn && this.#clock.rate !== 0 && !this.rest.isReached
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
    const clock = this.#clock
    const { rest } = this
    const count = this.#count
    clock.sync()
    this.#from = this.#time
    this.#time = clock.time
    this.#first = this.#last
    this.#last = lastStepOf(clock)
    const hasJumped = this.#jumps !== clock.jumps
    this.#jumps = clock.jumps
    this.#isOn = !this.#isStopped && this.#surroundings.isOn()
    if (!this.#isOn) return this.forget(WHOLE)

    // What woke a sleeping canvas holds from then on, and not for the time that it slept.
    if (rest.isReached && clock.previous > this.#from && clock.rate > 0) {
      this.#first = Math.max(this.#first, Math.min(Math.floor(clock.previous * STEP_RATE), this.#last - 1))
      this.#from = Math.max(this.#from, this.#first / STEP_RATE)
    }
    const most = Math.max(2, Math.floor(MOST_CATCHING_UP / count))
    const isChanged = this.#surroundings.hasPoseChanged()
    const isAdrift = !(this.#time >= this.#from && this.#last - this.#first <= STEP_RATE)
    // A clock that does not run is told its time, in any order. No frame of it may depend on another.
    const isTold = clock.rate === 0 && (isChanged || this.#time !== this.#from)
    const isOften = clock.rate === 0 || (this.#time < this.#from && this.#time > this.#from - 1)
    const isCrowd = !!this.#skeleton.instanceSet
    this.#settleFrom = settleFrom(this.#last, this.#state.table, isCrowd ? 'crowd' : isOften ? 'often' : 'once')
    if (isAdrift && this.#started > 0 && !hasJumped && !isTold)
      this.#settleFrom = Math.max(this.#settleFrom, this.#last - most)
    if (hasJumped || isTold || isAdrift) this.forget(WHOLE)
    this.#first = Math.max(this.#first, this.#last - most)
    if (isChanged) rest.disturb()

    this.#state.reserve(count)
    if (this.#isRetaken) this.#state.keep()
    this.#startedBefore = this.#started
    this.#follow()
  }

  end(): void {
    if (!this.#isOn) return
    const skeleton = this.#skeleton
    const isSettling = this.#started < this.#count
    this.#isBusy = true
    try {
      if (isSettling) this.#settle()
      // A frame that falls on a step shows that step's own pose.
      const isShown = !skeleton.instanceSet && this.#time * STEP_RATE - this.#last < 1e-6
      const until = isShown ? this.#last - 1 : this.#last
      for (this.#step = this.#taken + 1; this.#step <= until; this.#step++)
        for (let i = 0; i < this.#startedBefore; i++) this.#pose(i, STEP)
      this.#fixedSteps.finish()
      if (this.#time !== this.#from) skeleton.invalidate()
      if (this.#step === this.#last && this.#startedBefore > 0) {
        this.#mode = STEP
        skeleton.solve(skeleton.workspace.allBones)
      }
    } finally {
      this.#mode = SHOW
      this.#taken = this.#last
      this.#isBusy = false
    }
    if (isSettling) this.rest.restart(this.#last - this.#settleFrom)
    else if (this.#last > this.#first) this.rest.count(this.#last - this.#first)
    this.#surroundings.notePose()
  }

  /** Takes the frame's steps again, if the program has moved the character since. */
  retake(): void {
    const surroundings = this.#surroundings
    const canRetake = this.#isRetaken || this.#startedBefore === 0
    this.#isRetaken = true
    if (!canRetake || !this.#isOn || this.#clock.rate === 0) return
    let isMoved = false
    surroundings.locate()
    for (let i = 0; i < this.#started && !isMoved; i++)
      isMoved = !this.#state.paths.isAt(i, surroundings.matrixOf(i))
    if (!isMoved) return
    if (this.rest.isReached) this.#clock.root.onEdit?.()
    if (this.#startedBefore > 0) this.#state.keep(true)
    this.#state.reserve(this.#count)
    this.#started = this.#startedBefore
    this.#follow()
    this.end()
  }

  /** Settles ahead of the frame for a reader, if a clock that does not run has been told another time. */
  catchUp(): void {
    const clock = this.#clock
    clock.sync()
    if (clock.rate !== 0 || clock.time === this.#time || this.#isBusy) return
    this.#skeleton.refresh()
    this.begin()
    this.end()
  }

  /** Its turn among the modifiers. */
  apply(moment: Moment): void {
    const state = this.#state
    const index = Math.max(moment.instance, 0)
    let mode = this.#mode
    if (mode === SHOW && index >= this.#started) return
    // The program's own modifiers have the skeleton posed at the steps already.
    if (this.#fixedSteps.isStep && moment.clock === this.#clock && moment.time * STEP_RATE > this.#first + 0.5) {
      this.#taken = this.#step = Math.round(moment.time * STEP_RATE)
      mode = STEP
    }
    state.weight = this.#strength.weight
    if (mode === SHOW) {
      if (!(state.weight > 0)) return
      evaluated.time = this.#time
      if (moment !== LAST_FRAME && moment.clock === this.#clock) evaluated.time = moment.time
      state.fraction = Math.min(1, Math.max(0, evaluated.time * STEP_RATE - this.#taken))
      state.paths.fraction = 1
    } else {
      const isLive = index < this.#startedBefore
      state.fraction = 1
      state.paths.fraction = isLive ? Math.max(0, (this.#step / STEP_RATE - this.#from) / state.paths.duration) : 1
    }
    if (state.run(index, mode)) this.rest.isStirred = true
  }

  get #count(): number {
    return this.#skeleton.instanceSet?.count ?? 1
  }

  /** Reads where the frame ends for those that are under way. */
  #follow(): void {
    const surroundings = this.#surroundings
    const { paths } = this.#state
    let isMoved = false
    this.#taken = this.#started > 0 ? this.#first : this.#last
    paths.duration = this.#time - this.#from
    surroundings.locate()
    for (let i = 0; i < this.#started; i++) if (paths.moveTo(i, surroundings.matrixOf(i))) isMoved = true
    if (isMoved) this.rest.disturb()
    if (isMoved && this.#clock.rate === 0 && !this.#clock.isPaused) this.forget(WHOLE)
  }

  /** Starts instances from the animation some way back, and steps them through it to the present. */
  #settle(): void {
    const surroundings = this.#surroundings
    const { paths } = this.#state
    const { duration } = paths
    const { tracks } = this.#skeleton
    const moment = this.#moment
    const last = this.#last
    const first = this.#settleFrom
    // States of a transition that are out of play by now have their part in the past.
    moment.held = this
    for (let i = 0; i < tracks.length; i++) {
      const { group } = tracks[i].controller
      ;(group?.group ?? group)?.recall?.()
    }
    try {
      for (let i = this.#started; i < this.#count && this.#isOn; this.#started = ++i) {
        moment.instance = this.#skeleton.instanceSet ? i : WHOLE
        paths.duration = 1 / STEP_RATE
        for (this.#step = first; this.#step <= last; this.#step++) {
          const isFirst = this.#step === first
          moment.time = moment.within = this.#step / STEP_RATE
          if (isFirst) paths.start(i, surroundings.recall(moment, true))
          else paths.moveTo(i, surroundings.recall(moment, false))
          this.rest.isStirred &&= this.#step > last - CALM_STEPS || i > 0
          this.#pose(i, isFirst ? START : STEP)
        }
        moment.time = moment.within = this.#time
        paths.moveTo(i, surroundings.recall(moment, false))
      }
    } finally {
      moment.held = undefined
      paths.duration = duration
      surroundings.restore()
    }
  }

  #pose(index: number, mode: number): void {
    const moment = this.#moment
    moment.time = moment.within = this.#step / STEP_RATE
    moment.instance = this.#skeleton.instanceSet ? index : WHOLE
    this.#mode = mode
    this.#fixedSteps.pose(moment)
    this.#mode = SHOW
  }
}
