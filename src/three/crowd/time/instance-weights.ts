import type { Clock } from '../../../core/time/clock'
import type { Fader } from '../../../core/time/fader'
import { Glides } from './glides'

/** A controller's or layer's weight for each instance. It costs nothing until an array is given. */
export class InstanceWeights {
  readonly fader: Fader
  glides: Glides | undefined = undefined
  /** The fader's own value in this frame. */
  shared = 0.5
  #array: Float32Array | undefined = undefined

  constructor(fader: Fader) {
    this.fader = fader
  }

  /** Notes how the fader stands. Returns whether it has another array than before. */
  capture(clock: Clock, count: number): boolean {
    const { each, value } = this.fader
    const swapped = each !== this.#array
    this.#array = each
    this.shared = value
    if (each) this.glides ??= new Glides(1)
    if (this.glides) {
      this.glides.resize(count)
      this.glides.time = clock.time
    }
    return swapped
  }
}
