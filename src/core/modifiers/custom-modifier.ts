import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { WEIGHT } from '../../kernel/layout'
import { checkNumber, SinewError } from '../errors'
import { subtreeToModel, touchBone } from '../posing/edit-pose'
import type { Skeleton } from '../skeleton'
import type { Clock } from '../time/clock'
import { evaluated, LAST_FRAME, Moment } from '../time/moment'
import { FixedSteps, STEP_RATE } from './fixed-steps'
import type { Modifier, PoseStep } from './modifier'
import { ModifierWeight } from './modifier-weight'
import { PoseView } from './pose-view'
import type { Solve } from './solve'

const lastFrame = /* @__PURE__ */ new Moment()

/** Returns what removes it. */
export function addCustomModifier(skeleton: Skeleton<never>, modifier: Modifier): () => void {
  if (typeof modifier?.apply !== 'function' || typeof modifier === 'function')
    throw new SinewError(
      'invalid-value',
      'A modifier has no `apply`. Give an object such as { apply(pose) {} }.',
    )
  const fixedSteps = FixedSteps.of(skeleton)
  const step = new CustomModifier(skeleton, modifier, fixedSteps)
  skeleton.addStep(step)
  const stop = (modifier.step ?? modifier.reset) && fixedSteps.add(step)
  return () => {
    stop?.()
    skeleton.removeStep(step)
  }
}

/** Gives a modifier of the program's its weight, its steps and its resets. */
class CustomModifier implements PoseStep {
  readonly space = 'model'
  readonly order: number
  readonly clock: Clock
  readonly #skeleton: Skeleton<never>
  readonly #modifier: Modifier
  readonly #fixedSteps: FixedSteps
  readonly #pose: PoseView
  readonly #strength: ModifierWeight
  /** Whether it has been reset: for the whole, and then for each instance. */
  readonly #isStarted: boolean[] = []

  constructor(skeleton: Skeleton<never>, modifier: Modifier, fixedSteps: FixedSteps) {
    this.order = checkNumber('order', modifier.order ?? 3)
    this.clock = modifier.clock ?? skeleton.director.clock
    this.#skeleton = skeleton
    this.#modifier = modifier
    this.#fixedSteps = fixedSteps
    this.#pose = new PoseView(skeleton.stack!.solve)
    this.#strength = new ModifierWeight(this.clock)
    this.#readSettings(false)
  }

  forget(first: number): void {
    this.#isStarted.fill(false, first + 1)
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

  apply(solve: Solve): void {
    const pose = this.#pose
    const modifier = this.#modifier
    const { weight } = this.#strength
    const { workspace } = solve
    const { written } = pose
    this.#locate(solve.moment)
    if (!this.#isStarted[pose.instance + 1]) modifier.reset?.(pose)
    else if (this.#fixedSteps.isStep) modifier.step?.(pose, 1 / STEP_RATE)
    this.#isStarted[pose.instance + 1] = true
    if (!(weight > 0)) return
    if (weight === 1) return modifier.apply(pose)

    solve.resume()
    workspace.copyPose(workspace.pose, workspace.spare)
    written.fill(0)
    modifier.apply(pose)
    solve.resume()
    heap.f32[WEIGHT] = weight
    kernel.blend(workspace.spare, workspace.pose, workspace.pose, workspace.groups, workspace.everyBone)
    const { order } = workspace.rig
    for (let i = 0; i < order.length; i++) {
      if (!written[order[i]]) continue
      touchBone(workspace, order[i])
      subtreeToModel(workspace, order[i])
    }
  }

  #locate(moment: Moment): void {
    const pose = this.#pose
    const { isStep, last } = this.#fixedSteps
    lastFrame.clock = this.clock.root
    lastFrame.time = this.#skeleton.time
    this.clock.locate(moment === LAST_FRAME ? lastFrame : moment)
    pose.time = evaluated.time
    pose.instance = moment.instance
    pose.alpha = Math.min(1, Math.max(0, isStep ? 1 : pose.time * STEP_RATE - last)) || 0
  }

  #readSettings(isPolled: boolean): void {
    const { weight = 1, fade = 0 } = this.#modifier
    if (fade !== this.#strength.fader.fade) this.#strength.setFade(fade)
    if (weight !== this.#strength.input) this.#strength.set(weight, !!this.#skeleton.instanceSet, isPolled)
  }
}
