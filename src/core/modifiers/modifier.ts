import type { Clock } from '../time/clock'
import type { Moment } from '../time/moment'
import type { Input, PerInstance } from '../time/input'
import type { PoseView } from './pose-view'
import type { Solve } from './solve'

/**
 * A step of your own between the blend and the palette. `weight` and `fade` are read on each frame.
 *
 * @example
 * const remove = hero.addModifier({
 *   apply: (pose) => pose.setScale('head', { x: 2, y: 2, z: 2 }),
 * })
 */
export interface Modifier<Bone extends string = string> {
  /** Changes the pose. It may be called any number of times in a frame, so it must change nothing else. */
  apply(pose: PoseView<Bone>): void
  /** Moves its state on by `delta`, which is 1/60 s. It is called at each multiple of that in world time. */
  step?(pose: PoseView<Bone>, delta: number): void
  /** Starts its state from this pose: at first, after a seek, on going back, and after a gap of over a second. */
  reset?(pose: PoseView<Bone>): void
  /** Whether more steps would change nothing, so that a demand canvas may sleep. Default: never. */
  isAtRest?(): boolean
  /** From 0, which leaves the pose alone, to 1: a number, a ref or a getter; in a crowd, also an array. Default 1. */
  weight?: PerInstance<Input<number>>
  /** How long each change of `weight` takes. Default 0. */
  fade?: number
  /** Lower runs first. Planted feet are at 0, a look at 1, a reach at 2 and springs at 4. Default 3. */
  order?: number
  /** A `Timeline` for its steps and its `fade` to run on. Default: the stage's clock. */
  clock?: Clock
}

/** A modifier as a skeleton runs it. The built-in ones are written as these, and the program's are wrapped in one. */
export interface PoseStep {
  /** `local` ones run before there are model-space matrices, and `model` ones after. */
  readonly space: 'local' | 'model'
  /** Equal ones run in the order that they were added. */
  readonly order: number
  /** Whether it only turns bones. A character whose modifiers all do can be culled without being posed. */
  readonly turnsOnly?: boolean
  /**
   * Reads whatever is live (refs, targets, the camera) into fields, on every frame, posed or not. Returns
   * whether `apply` would now do something else.
   */
  poll(moment: Moment): boolean
  /** In place of that while the character is hidden, so that a fade begins on time. */
  pollWeight?(): void
  apply(solve: Solve): void
  /** How much time can pass before it changes by itself. Default: for ever. */
  steadyFor?(): number
  /** Goes before a read, for one whose state may have to catch up with an edit. */
  catchUp?(): void
  /** The skeleton has been disposed of. */
  free?(): void
}
