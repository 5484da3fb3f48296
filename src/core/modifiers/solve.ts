import { heap } from '../../kernel/heap'
import type { Workspace } from '../posing/workspace'
import { LAST_FRAME, type Moment } from '../time/moment'

/** The pose that a skeleton's modifiers are working on. */
export class Solve {
  readonly workspace: Workspace
  moment: Moment = LAST_FRAME
  /** Whether they are running. */
  isOpen = false
  #kept: Float32Array | undefined = undefined
  #isSuspended = false

  constructor(workspace: Workspace) {
    this.workspace = workspace
  }

  /** Puts the pose aside, since a callback reads another character of the same rig. */
  suspend(): void {
    if (this.#isSuspended) return
    const { pose, everyBone } = this.workspace
    this.#kept ??= new Float32Array(everyBone - pose)
    this.#kept.set(heap.f32.subarray(pose, everyBone))
    this.#isSuspended = true
  }

  resume(): void {
    if (!this.#isSuspended) return
    heap.f32.set(this.#kept!, this.workspace.pose)
    this.workspace.owner = undefined
    this.#isSuspended = false
  }
}
