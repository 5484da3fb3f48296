import { checkNumber } from '../../errors'
import type { Controller } from '../../time/controller'
import { checkInput, isPerInstance, type Input, type PerInstance } from '../../time/input'
import { setGroup } from '../member-group'
import { BlendEvaluator } from './blend-evaluator'
import type { BlendPlace } from './blend-place'
import {
  checkLength,
  checkPoint,
  checkValue,
  type BlendPoint,
  type BlendSpaceOptions,
} from './blend-space-options'

/**
 * Mixes clips by how near each lies to a value, and keeps them in step: all are the same share of the way
 * through, and one cycle takes the weighted mean of their lengths.
 *
 * @example
 * const gait = new BlendSpace({
 *   points: [
 *     { at: 1.1, controller: hero.play('Walk') },
 *     { at: 3, controller: hero.play('Run') },
 *   ],
 * })
 * gait.value = 2
 */
export class BlendSpace {
  /** @internal */
  readonly evaluator = new BlendEvaluator()

  /** Throws `invalid-value` for two points at one place, or for a mix of 1D and 2D. */
  constructor({ points = [], ...options }: BlendSpaceOptions & { points?: readonly BlendPoint[] } = {}) {
    try {
      for (const point of points) this.add(point)
      // A later array only warns, since the crowd's count may be about to change with it.
      if (isPerInstance(options.value)) checkLength(options.value, this.evaluator.points)
      this.set(options)
    } catch (error) {
      this.dispose()
      throw error
    }
  }

  /** Changes the options that are given, and leaves the others. */
  set({ value, fade, weight, speed }: BlendSpaceOptions): void {
    const { evaluator } = this
    evaluator.edit()
    if (fade !== undefined) evaluator.fade = checkNumber("A blend space's fade", fade, 0)
    if (value !== undefined) this.value = value
    if (weight !== undefined) evaluator.setWeight(weight)
    if (speed === undefined) return
    checkInput("A blend space's speed", speed)
    evaluator.noteChange()
    evaluator.speed = speed
  }

  /** Where between the clips it plays. Changing it causes no jump in their time. */
  get value(): Input<BlendPlace> {
    return this.evaluator.value as Input<BlendPlace>
  }

  set value(value: PerInstance<Input<BlendPlace>>) {
    checkValue(value, this.evaluator.points)
    this.evaluator.setValue(value)
  }

  /** Takes over a controller's time, and scales its weight. */
  add(point: BlendPoint): void {
    const { evaluator } = this
    const checked = checkPoint(point, evaluator.points)
    setGroup(checked.controller, evaluator)
    evaluator.setPoints([...evaluator.points, checked])
  }

  /** Gives a controller its own time and weight back. */
  remove(controller: Controller): void {
    const { evaluator } = this
    if (controller.group !== evaluator) return
    setGroup(controller, undefined)
    evaluator.setPoints(evaluator.points.filter((point) => point.controller !== controller))
  }

  /** Removes all of its points. Their controllers play on. */
  dispose(): void {
    for (const controller of this.evaluator.members) this.remove(controller)
  }
}
