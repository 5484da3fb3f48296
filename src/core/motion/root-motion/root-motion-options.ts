import type { HumanBone } from '../../humanoid/human-bones'
import type { Clock } from '../../time/clock'

/** How far the clips took a character in one frame. The same object serves every frame. */
export interface RootDelta {
  /** In world space. */
  readonly x: number
  /** In world space. */
  readonly y: number
  /** In world space. */
  readonly z: number
  /** In radians about the character's own Y axis, to be made after the move. */
  readonly turn: number
  /** In a crowd, the instance that moved. */
  readonly instance?: number
}

/** What a {@link RootMotion} does. */
export interface RootMotionOptions<Bone extends string = string> {
  /**
   * In every mode the clips play on the spot. `'apply'` moves the character's object, or a crowd's
   * `matrices`, by their travel; `'delta'` only reports it, for a physics body; `'in-place'` drops it.
   * Default `'apply'`.
   */
  mode?: 'apply' | 'delta' | 'in-place'
  /** The bone that carries the travel. Default: for each clip, the topmost that travels, down to the hips. */
  bone?: Bone | HumanBone
  /** Whether turns about Y count as travel. Default true. */
  turn?: boolean
  /** Whether rising and falling count as travel, as on stairs. Default false: the bob stays in the pose. */
  vertical?: boolean
  /** Called on each frame, seeks included, before aim and IK; in a crowd, for each instance. Not called in place. */
  onMove?: (delta: RootDelta) => void
  /** The time at which the character stands where you put it. Default: now, or 0 on a timeline with a `time`. */
  start?: number
  /** The `Timeline` that `start` is on. Default: the stage's clock. */
  clock?: Clock
}
