import type { Moment } from '../time/moment'

/** What springs need to know of the scene. World matrices are valid until the next call. */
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
