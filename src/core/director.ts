import type { Animator } from './animator'
import { checkNumber } from './errors'
import { Clock } from './time/clock'
import { dispatchEvents } from './time/events'

/** Animates many things on one clock. `Stage` is this with three.js characters. */
export class Director {
  /** World time. Give it to a `Timeline` as its parent. */
  readonly clock = new Clock()
  /** @internal In order of creation. May hold disposed ones until the next frame. */
  animators: Animator<never>[] = []
  /** @internal */
  hasDisposed = false

  /** The world time that was last animated or sought; 0 before that. */
  get time(): number {
    return this.clock.time
  }

  /**
   * Poses everything at a world time, then fires the events between the previous time and this one.
   * Returns how long the result stays valid if no input changes: 0 while anything moves, Infinity if nothing will.
   */
  animate(time: number): number {
    if (this.hasDisposed) this.animators = this.animators.filter((animator) => !animator.disposed)
    this.hasDisposed = false
    return this.run(this.animators, time)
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
  run(animators: readonly Animator<never>[], time: number): number {
    const { clock } = this
    clock.previous = clock.time
    clock.time = checkNumber('The world time', time)
    clock.pass++
    let steady = Infinity
    for (let i = 0; i < animators.length; i++) {
      const animator = animators[i]
      if (animator.disposed) continue
      animator.update(true)
      if (steady > 0) steady = Math.min(steady, animator.steadyFor())
    }
    clock.previous = time
    const { edits } = clock
    dispatchEvents(clock)
    return edits === clock.edits ? steady : 0
  }
}
