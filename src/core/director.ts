import type { Animator } from './animator'
import { checkNumber } from './errors'
import { Clock, type Instant } from './time/clock'
import { dispatchEvents } from './time/events'

/** Takes over the frames of animators that only loop on. See `three/cruise`. */
export interface Autopilot {
  /** Poses those that it has, and returns whether it has any. */
  run(now: Instant): boolean
  admit(animator: Animator<never>): boolean
}

/** An animator's place with the autopilot. */
export interface Cruise {
  lane: { time: number; release(seat: number): void }
  seat: number
}

/** Fewer animators than this stay in the processor's cache, where an autopilot gains nothing. */
export const BUSY = 64

/** After 2, 4, 8 ... frames and then every 64, so that one that is often touched costs few attempts. */
const isDueForAutopilot = (frames: number): boolean => frames > 1 && (frames & Math.min(frames - 1, 63)) === 0

/** Animates many things on one clock. `Stage` is this with three.js characters. */
export class Director {
  /** World time. Give it to a `Timeline` as its parent. */
  readonly clock = new Clock()
  /** @internal In order of creation. May hold disposed ones until the next frame. */
  readonly animators: Animator<never>[] = []
  /** @internal Whether any has come, gone, or joined or left the autopilot since the last frame. */
  regrouped = false
  /** @internal */
  autopilot: Autopilot | undefined = undefined
  /** Those that the autopilot does not have. */
  readonly #awake: Animator<never>[] = []

  /** The world time that was last animated or sought; 0 before that. */
  get time(): number {
    return this.clock.time
  }

  /**
   * Poses everything at a world time, then fires the events between the previous time and this one.
   * Returns how long the result stays valid if no input changes: 0 while anything moves, Infinity if nothing will.
   */
  animate(time: number): number {
    this.#begin(time)
    const cruising = this.autopilot?.run(this.clock)
    if (this.regrouped) this.#regroup()
    return this.#run(this.#awake, cruising ? 0 : Infinity, this.animators.length >= BUSY)
  }

  /** Gives the same poses as {@link animate}, and fires no events. */
  seek(time: number): number {
    this.clock.jumps++
    this.clock.time = checkNumber('The world time', time)
    this.clock.quiet = true
    try {
      return this.animate(time)
    } finally {
      this.clock.quiet = false
    }
  }

  /** Disposes of everything on it. */
  dispose(): void {
    for (const animator of this.animators) animator.dispose()
  }

  /** @internal */
  animateOnly(animators: readonly Animator<never>[], time: number): number {
    this.#begin(time)
    return this.#run(animators, Infinity, false)
  }

  #begin(time: number): void {
    const { clock } = this
    clock.previous = clock.time
    clock.time = checkNumber('The world time', time)
    clock.pass++
  }

  #regroup(): void {
    const { animators } = this
    let alive = 0
    let awake = 0
    for (let i = 0; i < animators.length; i++) {
      const animator = animators[i]
      if (animator.disposed) continue
      animators[alive++] = animator
      if (!animator.cruise) this.#awake[awake++] = animator
    }
    animators.length = alive
    this.#awake.length = awake
    this.regrouped = false
  }

  #run(animators: readonly Animator<never>[], steady: number, busy: boolean): number {
    const { clock } = this
    let failure: { error: unknown } | undefined
    for (let i = 0; i < animators.length; i++) {
      const animator = animators[i]
      if (animator.disposed) continue
      try {
        animator.update(true)
      } catch (error) {
        // It comes from the program's own getters and callbacks, and must not cost the others their frame.
        failure ??= { error }
        continue
      }
      if (steady > 0) steady = Math.min(steady, animator.steadyFor())
      if (busy && isDueForAutopilot(++animator.frames) && this.autopilot?.admit(animator))
        this.regrouped = true
    }
    clock.previous = clock.time
    const { edits } = clock
    dispatchEvents(clock)
    if (failure) throw failure.error
    return edits === clock.edits ? steady : 0
  }
}
