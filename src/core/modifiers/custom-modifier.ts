import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { WEIGHT } from '../../kernel/layout'
import { checkNumber, SinewError } from '../errors'
import type { Clock } from '../time/clock'
import type { Moment } from '../time/moment'
import type { Modifier, PoseStep } from './modifier'
import { ModifierWeight } from './modifier-weight'
import type { PoseView } from './pose-view'

/** Fixed steps in a unit of world time. */
export const STEP_RATE = 60

/** Gives a modifier of the program's its weight, its steps and its resets. */
export class CustomModifier implements PoseStep {
  readonly space = 'model'
  readonly order: number
  readonly clock: Clock
  readonly forget: PoseStep['forget']
  readonly #modifier: Modifier
  readonly #strength: ModifierWeight
  readonly #isCrowd: boolean
  /** Whether it has been reset: for the whole, and then for each instance. */
  readonly #isStarted: boolean[] = []

  constructor(modifier: Modifier, clock: Clock, isCrowd: boolean) {
    if (typeof modifier?.apply !== 'function' || typeof modifier === 'function')
      throw new SinewError(
        'invalid-value',
        'A modifier has no `apply`. Give an object such as { apply(pose) {} }.',
      )
    this.order = checkNumber('order', modifier.order ?? 3)
    this.#modifier = modifier
    this.#strength = new ModifierWeight((this.clock = modifier.clock ?? clock))
    this.#isCrowd = isCrowd
    this.#readSettings(false)
    const started = this.#isStarted
    if (modifier.step ?? modifier.reset) this.forget = (first) => void started.fill(false, first + 1)
  }

  /** Nothing is known of what it reads, so any frame may be another pose. */
  poll(moment: Moment): boolean {
    this.#readSettings(true)
    return this.#strength.poll(moment) || this.#strength.weight > 0
  }

  pollWeight(): void {
    this.#readSettings(true)
    this.#strength.fader.read()
  }

  steadyFor(): number {
    const isStepped = this.#modifier.step && this.clock.rate !== 0
    return isStepped && !this.#modifier.isAtRest?.() ? 0 : this.#strength.steadyFor()
  }

  apply(pose: PoseView): void {
    const modifier = this.#modifier
    const { weight } = this.#strength
    const { workspace, written } = pose
    if (!this.#isStarted[pose.instance + 1]) modifier.reset?.(pose)
    else if (pose.isStep) modifier.step?.(pose, 1 / STEP_RATE)
    this.#isStarted[pose.instance + 1] = true
    if (!(weight > 0)) return
    if (weight === 1) return modifier.apply(pose)

    pose.resume()
    workspace.copyPose(workspace.pose, workspace.spare)
    written.fill(0)
    modifier.apply(pose)
    pose.resume()
    heap.f32[WEIGHT] = weight
    kernel.blend(workspace.spare, workspace.pose, workspace.pose, workspace.groups, workspace.everyBone)
    const { order } = workspace.rig
    for (let i = 0; i < order.length; i++) {
      if (!written[order[i]]) continue
      workspace.touch(order[i])
      workspace.subtreeToModel(order[i])
    }
  }

  #readSettings(isPolled: boolean): void {
    const { weight = 1, fade = 0 } = this.#modifier
    if (fade !== this.#strength.fader.fade) this.#strength.setFade(fade)
    if (weight !== this.#strength.input) this.#strength.set(weight, this.#isCrowd, isPolled)
  }
}
