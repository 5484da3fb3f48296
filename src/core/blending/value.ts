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
