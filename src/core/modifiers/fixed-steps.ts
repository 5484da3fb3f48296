import type { Skeleton } from '../skeleton'
import type { Clock } from '../time/clock'
import { LAST_FRAME, Moment, WHOLE } from '../time/moment'
import { ModifierStack } from './modifier-stack'

/** Fixed steps in a unit of time. */
export const STEP_RATE = 60

/** The last step at or before a clock's time, counted from time 0. A time such as 3 / 60 may round to just under its own. */
export const lastStepOf = (clock: Clock): number => Math.floor(clock.time * STEP_RATE + 1e-6)

/** A modifier that chooses its own steps. It shares those that are taken between its `begin` and its `end`. */
export interface Follower {
  begin(): void
  end(): void
  forget(first: number): void
}

/** A modifier that has state. */
interface Stateful {
  readonly clock: Clock
  /** Has it start afresh, for the instances from this one on. */
  forget(first: number): void
}

/** Poses a skeleton at each multiple of 1/60 s, for its modifiers that have state. */
export class FixedSteps {
  /** Whether the pose that is being made is a step's. */
  isStep = false
  /** The last step that was taken, counted from time 0. */
  last = NaN
  followers: readonly Follower[] = []
  readonly #skeleton: Skeleton<never>
  /** The steps run on the first one's clock. */
  #modifiers: readonly Stateful[] = []
  readonly #moment = new Moment()
  /** The clock's time and count of seeks in the last frame. */
  #time = NaN
  #jumps = 0
  /** Whether the skeleton stands at another moment than the frame's, and the first error on the way there. */
  #isAway = false
  #failure: { error: unknown } | undefined = undefined

  /** The skeleton's own, made when first asked for. */
  static of(skeleton: Skeleton<never>): FixedSteps {
    const stack = (skeleton.stack ??= new ModifierStack(skeleton))
    return (stack.fixedSteps ??= new FixedSteps(skeleton)) as FixedSteps
  }

  private constructor(skeleton: Skeleton<never>) {
    this.#skeleton = skeleton
  }

  /** Returns what removes it. */
  add(modifier: Stateful): () => void {
    this.#set([...this.#modifiers, modifier])
    return () => this.#set(this.#modifiers.filter((each) => each !== modifier))
  }

  forget(first: number): void {
    for (const modifier of [...this.#modifiers, ...this.followers]) modifier.forget(first)
  }

  /** Takes those that lie between the last frame and this one. */
  take(): void {
    const { followers } = this
    if (this.#modifiers.length + followers.length === 0) return
    this.#skeleton.refresh()
    for (let i = 0; i < followers.length; i++) followers[i].begin()
    if (this.#modifiers.length > 0) this.#takeShared()
    for (let i = 0; i < followers.length; i++) followers[i].end()
    this.finish()
  }

  /** Runs the modifiers at a moment. One instance's mistake must not cost the others their steps, so errors wait. */
  pose(moment: Moment): void {
    const skeleton = this.#skeleton
    if (skeleton.disposed) return
    this.#isAway = true
    try {
      skeleton.evaluate(moment)
      skeleton.solve(skeleton.workspace.allBones)
    } catch (error) {
      this.#failure ??= { error }
    }
  }

  /** Returns to the frame's own moment, and throws the first error that {@link pose} met. */
  finish(): void {
    const failure = this.#failure
    const isAway = this.#isAway
    this.#failure = undefined
    this.#isAway = false
    if (isAway && !this.#skeleton.disposed) this.#skeleton.evaluate(LAST_FRAME)
    if (failure) throw failure.error
  }

  #takeShared(): void {
    const skeleton = this.#skeleton
    const moment = this.#moment
    const { clock } = this.#modifiers[0]
    clock.sync()
    const last = lastStepOf(clock)
    const due = last - this.last
    const hasJumped = !(clock.time >= this.#time && due <= STEP_RATE) || this.#jumps !== clock.jumps
    this.last = last
    this.#time = clock.time
    this.#jumps = clock.jumps
    if (hasJumped) for (const modifier of this.#modifiers) modifier.forget(WHOLE)

    moment.clock = clock
    this.isStep = !hasJumped
    for (let left = hasJumped ? 0 : due - 1; left >= 0; left--) {
      moment.time = moment.within = hasJumped ? clock.time : (last - left) / STEP_RATE
      const first = skeleton.instanceSet ? 0 : WHOLE
      for (let i = first; i < (skeleton.instanceSet?.count ?? 0); i++) {
        moment.instance = i
        this.pose(moment)
      }
    }
    this.isStep = false
  }

  #set(modifiers: readonly Stateful[]): void {
    if (modifiers[0]?.clock !== this.#modifiers[0]?.clock) this.last = NaN
    this.#modifiers = modifiers
  }
}
