/** One value of a character that is read again and again, to be turned into keys. */
export interface Probe {
  /** `rotation` is a quaternion, and `step` is never interpolated. */
  readonly kind: 'numbers' | 'rotation' | 'step'
  /** Its numbers while nothing plays. */
  readonly rest: ArrayLike<number>
  /** How far any of its numbers may be from the line between two keys. */
  readonly tolerance: number
  /** Whether it gets keys even if it never leaves its rest, since a blend counts the clips that have a channel. */
  readonly isKept?: boolean
  read(out: Float64Array, at: number): void
}

/** For values between 0 and 1: morph weights, colours and the like. */
export const VALUE_TOLERANCE = 2e-4
