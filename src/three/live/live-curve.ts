import type { Curve, Playhead } from '../../core/curves/curve'

/** A curve that holds whatever was last written to its `value`. */
export class LiveCurve implements Curve {
  readonly size: number
  readonly duration = 0
  readonly loop = false
  readonly value: Float64Array

  constructor(value: ArrayLike<number>) {
    this.value = Float64Array.from(value)
    this.size = value.length
  }

  read(_at: Playhead, out: Float64Array): void {
    for (let c = 0; c < this.size; c++) out[c] = this.value[c]
  }

  steadyFor(): number {
    return Infinity
  }
}

/** One channel of a rig, as a stream moves it. */
export interface LiveChannel {
  readonly bone: number
  readonly property: 'quaternion' | 'position'
  /** In the T-pose until the first `update`. */
  readonly curve: LiveCurve
  /** How much of it shows, from 0 to 1. */
  readonly share: number
  /** Works out `share` from the signals. */
  weigh(): void
  /** Then works out the curve's value. */
  update(): void
}
