import type { Table, Workspace } from '../posing/workspace'
import type { Clock, InstanceSet } from '../time/clock'
import { evaluated, LAST_FRAME, Moment, WHOLE } from '../time/moment'
import { STEP_RATE } from './custom-modifier'
import type { PoseStep } from './modifier'
import { PoseView } from './pose-view'

/** What a stack needs of its skeleton. */
interface Modified {
  readonly workspace: Workspace
  readonly director: { readonly clock: Clock }
  readonly instanceSet: InstanceSet | undefined
  readonly disposed: boolean
  readonly hasSkipped: boolean
  readonly time: number
  restructure(): void
  refresh(): void
  evaluate(moment: Moment): void
  solve(bones: Table): void
}

const lastFrame = /* @__PURE__ */ new Moment()
const rank = (step: PoseStep): number => Number(step.space === 'model')

/** A skeleton's modifiers, and the fixed steps of those that have state. */
export class ModifierStack {
  /** Local ones, then model ones, each in order. */
  steps: readonly PoseStep[] = []
  readonly pose: PoseView
  readonly #skeleton: Modified
  /** There while any has state: the moment of a step. */
  #moment: Moment | undefined = undefined
  /** What the steps and the pose's time run on: the clock of the first that has state, or else of the first. */
  #clock: Clock
  /** The last step that was taken, counted from time 0, and the clock's time and count of seeks then. */
  #lastStep = NaN
  #lastTime = NaN
  #jumps = 0

  constructor(skeleton: Modified) {
    this.#skeleton = skeleton
    this.#clock = skeleton.director.clock
    this.pose = new PoseView(skeleton.workspace)
  }

  set(steps: PoseStep[]): void {
    this.steps = steps.sort((a, b) => rank(a) - rank(b) || a.order - b.order)
    const stateful = steps.find((step) => step.forget)
    const clock = (stateful ?? steps.find((step) => step.clock))?.clock ?? this.#clock
    if (!this.#moment || clock !== this.#clock) this.#lastStep = NaN
    this.#clock = clock
    this.#moment = stateful && new Moment()
    this.#skeleton.restructure()
  }

  /** Returns whether any would now do something else. */
  poll(moment: Moment): boolean {
    const { steps } = this
    let changed = false
    for (let i = 0; i < steps.length; i++) if (steps[i].poll(moment)) changed = true
    return changed
  }

  /** Takes the blended pose to model space, running each modifier on the way. Returns the bones that it did. */
  apply(bones: Table, moment: Moment): Table {
    const { steps, pose } = this
    const { workspace } = pose
    const outer = workspace.solving
    pose.instance = moment.instance
    lastFrame.clock = this.#clock.root
    lastFrame.time = this.#skeleton.time
    this.#clock.locate(moment === LAST_FRAME ? lastFrame : moment)
    pose.time = evaluated.time
    pose.alpha = Math.min(1, Math.max(0, pose.isStep ? 1 : pose.time * STEP_RATE - this.#lastStep)) || 0
    pose.isOpen = true
    workspace.solving = pose
    try {
      let i = 0
      for (; i < steps.length && steps[i].space === 'local'; i++) steps[i].apply(pose)
      if (i < steps.length) bones = workspace.allBones
      workspace.localToModel(bones)
      for (; i < steps.length && !this.#skeleton.disposed; i++) {
        steps[i].apply(pose)
        pose.resume()
      }
      return bones
    } finally {
      pose.resume()
      pose.isOpen = false
      workspace.solving = outer
    }
  }

  /** Takes the steps that lie between the last frame and this one, whether or not the skeleton is seen. */
  step(): void {
    const { steps } = this
    const skeleton = this.#skeleton
    const moment = this.#moment
    const clock = this.#clock
    for (let i = 0; i < steps.length && skeleton.hasSkipped; i++) steps[i].pollWeight?.()
    if (!moment) return
    skeleton.refresh()
    clock.sync()
    // A time such as 3 / 60 may round to just under its step.
    const last = Math.floor(clock.time * STEP_RATE + 1e-6)
    const due = last - this.#lastStep
    const hasJumped = !(clock.time >= this.#lastTime && due <= STEP_RATE) || this.#jumps !== clock.jumps
    this.#lastStep = last
    this.#lastTime = clock.time
    this.#jumps = clock.jumps
    if (hasJumped) this.forget(WHOLE)
    else if (due === 0) return
    let failure: { error: unknown } | undefined
    moment.clock = clock
    this.pose.isStep = !hasJumped
    for (let left = hasJumped ? 0 : due - 1; left >= 0; left--) {
      moment.time = moment.within = hasJumped ? clock.time : (last - left) / STEP_RATE
      for (let i = skeleton.instanceSet ? 0 : WHOLE; i < (skeleton.instanceSet?.count ?? 0); i++) {
        if (skeleton.disposed) break
        moment.instance = i
        try {
          skeleton.evaluate(moment)
          skeleton.solve(skeleton.workspace.allBones)
        } catch (error) {
          // One instance's mistake must not cost the others their steps.
          failure ??= { error }
        }
      }
    }
    this.pose.isStep = false
    if (!skeleton.disposed) skeleton.evaluate(LAST_FRAME)
    if (failure) throw failure.error
  }

  /** Has those with state start afresh, for the instances from this one on. */
  forget(first: number): void {
    for (const step of this.steps) step.forget?.(first)
  }

  steadyFor(): number {
    const { steps } = this
    let steady = Infinity
    for (let i = 0; i < steps.length && steady > 0; i++)
      steady = Math.min(steady, steps[i].steadyFor?.() ?? Infinity)
    return steady
  }
}
