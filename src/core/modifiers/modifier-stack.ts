import type { Table, Workspace } from '../posing/workspace'
import type { Moment } from '../time/moment'
import type { PoseStep } from './modifier'
import { Solve } from './solve'

/** What a stack needs of its skeleton. */
interface Modified {
  readonly workspace: Workspace
  readonly disposed: boolean
  readonly hasSkipped: boolean
  restructure(): void
}

const rank = (step: PoseStep): number => Number(step.space === 'model')

/** A skeleton's modifiers. */
export class ModifierStack {
  /** Local ones, then model ones, each in order. */
  steps: readonly PoseStep[] = []
  readonly solve: Solve
  /** There once it has had springs, or a modifier of the program's. */
  fixedSteps: { take(): void; forget(first: number): void } | undefined = undefined
  readonly #skeleton: Modified

  constructor(skeleton: Modified) {
    this.#skeleton = skeleton
    this.solve = new Solve(skeleton.workspace)
  }

  set(steps: PoseStep[]): void {
    this.steps = steps.sort((a, b) => rank(a) - rank(b) || a.order - b.order)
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
    const { steps, solve } = this
    const { workspace } = solve
    const outer = workspace.solving
    solve.moment = moment
    solve.isOpen = true
    workspace.solving = solve
    try {
      let i = 0
      for (; i < steps.length && steps[i].space === 'local'; i++) steps[i].apply(solve)
      if (i < steps.length) bones = workspace.allBones
      workspace.localToModel(bones)
      for (; i < steps.length && !this.#skeleton.disposed; i++) {
        steps[i].apply(solve)
        solve.resume()
      }
      return bones
    } finally {
      solve.resume()
      solve.isOpen = false
      workspace.solving = outer
    }
  }

  /** What each frame does, whether or not the skeleton is seen. */
  advance(): void {
    const { steps } = this
    for (let i = 0; i < steps.length && this.#skeleton.hasSkipped; i++) steps[i].pollWeight?.()
    this.fixedSteps?.take()
  }

  steadyFor(): number {
    const { steps } = this
    let steady = Infinity
    for (let i = 0; i < steps.length && steady > 0; i++)
      steady = Math.min(steady, steps[i].steadyFor?.() ?? Infinity)
    if (steady === Infinity) return Infinity
    return steady
  }
}
