import { holdBlocks, releaseBlocks } from '../memory/block'
import type { Clock } from '../time/clock'

/** The steps of a frame, as one animator takes them. */
export interface Performer {
  readonly disposed: boolean
  /** While true, a read from one of its own callbacks gets the pose as it stands. */
  isUpdating: boolean
  readonly mover: { move(): void } | undefined
  poll(isFrame: boolean): void
  advance(isFrame: boolean): void
  applyValues(): void
  present(): void
  steadyFor(): number
}

/** Brings animators to the clock's time, and fires their events. Returns how long the result stays valid. */
export function runFrame(clock: Clock, animators: readonly Performer[]): number {
  let steady = Infinity
  let failure: { error: unknown } | undefined
  holdBlocks()
  for (let i = 0, count = animators.length; i < count; i++) {
    const animator = animators[i]
    if (animator.disposed) continue
    try {
      animator.isUpdating = true
      animator.poll(true) // Refs and getters; transitions and blend spaces take in what has changed.
      animator.advance(true) // A time and a weight for each track in play, and the events on the way.
      animator.mover?.move() // Root motion.
      animator.applyValues() // Morphs, materials and properties; the modifiers' inputs.
      animator.isUpdating = false
      animator.present() // If it is seen, changed and due: blend, modify, and write the palettes.
      if (steady > 0) steady = Math.min(steady, animator.steadyFor())
    } catch (error) {
      // It comes from the program's own getters and callbacks, and must not cost the others their frame.
      animator.isUpdating = false
      failure ??= { error }
    }
  }
  releaseBlocks()
  clock.previous = clock.time
  const { wasEdited } = clock
  clock.wasEdited = false
  clock.events.dispatch()
  if (clock.wasEdited) steady = 0
  clock.wasEdited ||= wasEdited
  if (failure) throw failure.error
  return steady
}
