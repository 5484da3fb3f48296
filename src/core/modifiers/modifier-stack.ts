import type { Table, Workspace } from '../posing/workspace'
import type { Clock, InstanceSet } from '../time/clock'
import { LAST_FRAME, Moment, WHOLE } from '../time/moment'
import { STEP_RATE } from './custom-modifier'
import type { PoseStep } from './modifier'
import { PoseView } from './pose-view'

/** What a stack needs of its skeleton. */
interface Modified {
  readonly workspace: Workspace
  readonly director: { readonly clock: Clock }
  readonly instanceSet: InstanceSet | undefined
  readonly disposed: boolean
  readonly time: number
  restructure(): void
  refresh(): void
  evaluate(moment: Moment): void
  solve(bones: Table): void
}

const rank = (step: PoseStep): number => Number(step.space === 'model')

/** A skeleton's modifiers, and the fixed steps of those that have state. */
export class ModifierStack {
  /** Local ones, then model ones, each in order. */
  steps: readonly PoseStep[] = []
  readonly pose: PoseView
  readonly #skeleton: Modified
  /** There while any has state: the moment of a step. */
  #moment: Moment | undefined = undefined
  /** The last step that was taken, counted from world time 0, and the clock's count of seeks then. */
  #lastStep = NaN
  #jumps = 0

  constructor(skeleton: Modified) {
    this.#skeleton = skeleton
    this.pose = new PoseView(skeleton.workspace)
  }

  set(steps: PoseStep[]): void {
    this.steps = steps.sort((a, b) => rank(a) - rank(b) || a.order - b.order)
    if (!this.#moment) this.#lastStep = NaN
    this.#moment = steps.some((step) => step.forget) ? new Moment() : undefined
    this.#skeleton.restructure()
  }

  /** Returns whether any would now do something else. */
  poll(instance = WHOLE): boolean {
    const { steps } = this
    let changed = false
    for (let i = 0; i < steps.length; i++) if (steps[i].poll(instance)) changed = true
    return changed
  }

  /** Takes the blended pose to model space, running each modifier on the way. Returns the bones that it did. */
  apply(bones: Table, moment: Moment): Table {
    const { steps, pose } = this
    const { workspace } = pose
    const outer = workspace.solving
    pose.instance = moment.instance
    pose.time = moment === LAST_FRAME ? this.#skeleton.time : moment.time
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
    const moment = this.#moment
    if (!moment) return
    const skeleton = this.#skeleton
    const { clock } = skeleton.director
    // A time such as 3 / 60 may round to just under its step.
    const last = Math.floor(clock.time * STEP_RATE + 1e-6)
    const due = last - this.#lastStep
    const hasJumped = !(due >= 0 && due <= STEP_RATE) || this.#jumps !== clock.jumps
    this.#lastStep = last
    this.#jumps = clock.jumps
    skeleton.refresh()
    if (hasJumped) this.forget(WHOLE)
    moment.clock = clock
    try {
      this.pose.isStep = !hasJumped
      for (let left = hasJumped ? 0 : due - 1; left >= 0; left--) {
        moment.time = moment.within = hasJumped ? clock.time : (last - left) / STEP_RATE
        for (let i = skeleton.instanceSet ? 0 : WHOLE; i < (skeleton.instanceSet?.count ?? 0); i++) {
          if (skeleton.disposed) return
          moment.instance = i
          skeleton.evaluate(moment)
          skeleton.solve(skeleton.workspace.allBones)
        }
      }
    } finally {
      this.pose.isStep = false
      skeleton.evaluate(LAST_FRAME)
    }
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
