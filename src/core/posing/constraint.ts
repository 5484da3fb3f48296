import type { Workspace } from './workspace'

/** A rule that changes the blended pose: a bone set by hand, an aim, IK, a billboard. */
export interface Constraint {
  /** `local` rules run before bones are placed in model space, and `model` rules after. */
  readonly space: 'local' | 'model'
  /** Lower runs first; equal ones run in the order that they were added. */
  readonly order: number
  /** Whether it only turns bones. A character whose rules all do can be culled without being posed. */
  readonly turnsOnly?: boolean
  /**
   * Reads whatever is live (refs, targets, the camera) into fields, on every frame, posed or not. Returns
   * whether `apply` would now do something else.
   */
  tick(): boolean
  /** Changes the pose, from what `tick` read alone. It may run several times for one tick, or not at all. */
  apply(workspace: Workspace): void
  /** How much time can pass before it changes by itself. Default: for ever. */
  steadyFor?(): number
}
