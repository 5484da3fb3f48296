import { checkNumber } from './errors'
import { runFrame, type Performer } from './frame/frame'
import { Clock } from './time/clock'

/** Animates many things on one clock. `Stage` is this with three.js characters. */
export class Director {
  /** World time. Give it to a `Timeline` as its parent. */
  readonly clock = new Clock()
  /** @internal In order of creation. */
  animators: (Performer & { dispose(): void })[] = []
  /** @internal Whether any of them has been disposed of since the last frame. */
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
    if (this.hasDisposed) this.animators = this.animators.filter(isAlive)
    this.hasDisposed = this.clock.wasEdited = false
    return this.animateOnly(this.animators, time)
  }

  /** Gives the same poses as {@link animate}, and fires no events. */
  seek(time: number): number {
    this.clock.time = checkNumber('The world time', time)
    this.clock.jumps++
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
  animateOnly(animators: readonly Performer[], time: number): number {
    const { clock } = this
    checkNumber('The world time', time)
    clock.previous = clock.time
    clock.time = time
    clock.pass++
    return runFrame(clock, animators)
  }
}

const isAlive = (animator: Performer): boolean => !animator.disposed
