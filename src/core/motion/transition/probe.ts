import type { Skeleton } from '../../skeleton'
import type { Clock } from '../../time/clock'
import { newStretch } from '../membership'
import type { Step } from './step'

/** The moment at which bones are evaluated. At this very object, an inertial step shows its new state alone. */
export const FOR_BONES = /* @__PURE__ */ newStretch()

/** While there is a step here, its transition keeps to it whatever the time, and to `progress` unless that is NaN. */
export const held: { step: Step | undefined; progress: number } = { step: undefined, progress: NaN }

/** Sets a skeleton's controllers and layers to other moments than the present, and puts them back. */
export class Probe {
  readonly #skeleton: Skeleton<never>
  /** Each controller's position, clip time and influence, then each layer's weight. */
  #saved = new Float64Array(0)

  constructor(skeleton: Skeleton<never>) {
    this.#skeleton = skeleton
  }

  /** Sets those on a clock to {@link FOR_BONES}, holding a step if one is given. */
  evaluate(clock: Clock, step: Step | undefined, weights: 'as planned' | 'halfway' | 'arrived'): void {
    const { controllers, layers } = this.#skeleton
    held.step = step
    held.progress = weights === 'as planned' ? NaN : weights === 'halfway' ? 0.5 : 1
    try {
      for (let i = 0; i < controllers.length; i++)
        if (controllers[i].clock === clock) controllers[i].evaluate(FOR_BONES)
    } finally {
      held.step = undefined
    }
    for (let i = 0; i < layers.length; i++) if (layers[i].clock === clock) layers[i].fader.evaluate(FOR_BONES)
  }

  save(): void {
    const { controllers, layers } = this.#skeleton
    const size = controllers.length * 3 + layers.length
    const saved = this.#saved.length === size ? this.#saved : (this.#saved = new Float64Array(size))
    let at = 0
    for (let i = 0; i < controllers.length; i++) {
      saved[at++] = controllers[i].position
      saved[at++] = controllers[i].clipTime
      saved[at++] = controllers[i].influence
    }
    for (let i = 0; i < layers.length; i++) saved[at++] = layers[i].fader.value
  }

  restore(): void {
    const { controllers, layers } = this.#skeleton
    const saved = this.#saved
    let at = 0
    for (let i = 0; i < controllers.length; i++) {
      controllers[i].position = saved[at++]
      controllers[i].clipTime = saved[at++]
      controllers[i].influence = saved[at++]
    }
    for (let i = 0; i < layers.length; i++) layers[i].fader.value = saved[at++]
  }
}
