import { mat3 } from 'gl-matrix'
import type { TPose } from '../../core/humanoid/t-pose'
import { inverse } from '../../core/humanoid/vectors'
import { localOf } from '../../core/rig/hierarchy'
import type { Rig } from '../../core/rig/rig'
import { LiveCurve, type LiveChannel } from './live-curve'
import type { Signal } from './signal'

/** Moves the hips from their place at rest. */
export class LiveTravel implements LiveChannel {
  readonly property = 'position'
  readonly bone: number
  readonly curve: LiveCurve
  share = 0
  readonly #signal: Signal
  readonly #rest: Float64Array
  /** From the stream's space to that of the hips' parent. */
  readonly #toLocal = new Float64Array(9)

  /** `hipsHeight` is the performer's. Without it, the stream is in the model's units. */
  constructor(rig: Rig, { root, places }: TPose, hips: number, signal: Signal, hipsHeight?: number) {
    const { rotation, scale } = places[rig.parents[hips]] ?? root
    const size = hipsHeight ? Math.abs(places[hips].position[1]) / hipsHeight : 1
    mat3.multiplyScalar(this.#toLocal, mat3.fromQuat(this.#toLocal, inverse(rotation)), size / scale[0])
    this.bone = hips
    this.#signal = signal
    this.#rest = localOf(rig.rest, hips)[0]
    this.curve = new LiveCurve(this.#rest)
  }

  weigh(): void {
    this.share = this.#signal.share
  }

  update(): void {
    const { value } = this.curve
    const offset = this.#signal.value
    const m = this.#toLocal
    for (let c = 0; c < 3; c++)
      value[c] = this.#rest[c] + m[c] * offset[0] + m[3 + c] * offset[1] + m[6 + c] * offset[2]
  }
}
