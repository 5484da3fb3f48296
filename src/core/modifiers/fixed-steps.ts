import type { Skeleton } from '../skeleton'
import type { Clock } from '../time/clock'
import { LAST_FRAME, Moment, WHOLE } from '../time/moment'

/** Fixed steps in a unit of time. */
export const STEP_RATE = 60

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
  readonly #skeleton: Skeleton<never>
  /** The steps run on the first one's clock. */
  #modifiers: readonly Stateful[] = []
  readonly #moment = new Moment()
  /** The clock's time and count of seeks in the last frame. */
  #time = NaN
  #jumps = 0

  constructor(skeleton: Skeleton<never>) {
    this.#skeleton = skeleton
  }

  /** Returns what removes it. */
  add(modifier: Stateful): () => void {
    this.#set([...this.#modifiers, modifier])
    return () => this.#set(this.#modifiers.filter((each) => each !== modifier))
  }

  forget(first: number): void {
    for (const modifier of this.#modifiers) modifier.forget(first)
  }

  /** Takes those that lie between the last frame and this one. */
  take(): void {
    if (this.#modifiers.length === 0) return
    const skeleton = this.#skeleton
    const moment = this.#moment
    const { clock } = this.#modifiers[0]
    skeleton.refresh()
    clock.sync()
    // A time such as 3 / 60 may round to just under its step.
    const last = Math.floor(clock.time * STEP_RATE + 1e-6)
    const due = last - this.last
    const hasJumped = !(clock.time >= this.#time && due <= STEP_RATE) || this.#jumps !== clock.jumps
    this.last = last
    this.#time = clock.time
    this.#jumps = clock.jumps
    if (hasJumped) this.forget(WHOLE)
    else if (due === 0) return

    let failure: { error: unknown } | undefined
    moment.clock = clock
    this.isStep = !hasJumped
    for (let left = hasJumped ? 0 : due - 1; left >= 0; left--) {
      moment.time = moment.within = hasJumped ? clock.time : (last - left) / STEP_RATE
      const first = skeleton.instanceSet ? 0 : WHOLE
      for (let i = first; i < (skeleton.instanceSet?.count ?? 0) && !skeleton.disposed; i++) {
        moment.instance = i
        try {
          skeleton.evaluate(moment)
          skeleton.solve(skeleton.workspace.allBones)
        } catch (error) {
          // One instance's mistake must not cost the others their steps.
          failure ??= { error }
        }
      }
    }
    this.isStep = false
    if (!skeleton.disposed) skeleton.evaluate(LAST_FRAME)
    if (failure) throw failure.error
  }

  #set(modifiers: readonly Stateful[]): void {
    if (modifiers[0]?.clock !== this.#modifiers[0]?.clock) this.last = NaN
    this.#modifiers = modifiers
  }
}
