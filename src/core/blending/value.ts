import type { Curve } from '../curves/curve'
import type { Track } from '../track'
import type { Slot } from './slot'

/** Anything animatable that is not a bone, seen as a few numbers. */
export interface Value {
  readonly size: number
  /**
   * How it blends. `stepped` goes to the heaviest track. `alpha` blends like numbers, unless one side is 0,
   * when it too goes to the heaviest, so that a part is never half drawn between hidden and shown.
   */
  readonly kind: 'numbers' | 'rotation' | 'stepped' | 'alpha'
  get(out: Float64Array): void
  set(value: Float64Array): void
  /** Applies what additive layers add, where that is more than adding the numbers. */
  add?(delta: Float64Array): void
}

/** Where a channel's samples go. */
export interface Route {
  slot: Slot
  curve: Curve
  /**
   * `blend` follows the layer's rule. `add` is scaled by weight and added after all layers. `snapshot` picks
   * a pair of neighbouring numbers to share a weight of 1, and the last track wins.
   */
  rule: 'blend' | 'add' | 'snapshot'
  /** The first of the value's numbers that the curve covers. */
  offset: number
  /** Multiplies what `add` adds. */
  gain: number
}

/** A track's route into a slot. */
export interface Feed extends Route {
  track: Track
  /** For an additive layer: what the difference is taken from. Left out, it is the value's own. */
  reference: Float64Array | undefined
  /** The first number of the last sample. */
  latest: number
}
