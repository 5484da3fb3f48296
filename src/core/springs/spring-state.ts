import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { FRACTION, JOINT_STATE, PUSH, SHOW, START, WEIGHT } from '../../kernel/layout'
import { swing } from '../../kernel/twin/springs'
import { Vec } from '../constraints/vec'
import { Block } from '../memory/block'
import { STEP_RATE } from '../modifiers/fixed-steps'
import { subtreeToModel, touchBone } from '../posing/edit-pose'
import type { Workspace } from '../posing/workspace'
import { Paths } from './paths'
import type { SpringSet } from './spring-set'
import { SpringTable } from './spring-table'

/** Where one character's springs are, or each instance's. It runs them on the workspace's pose. */
export class SpringState {
  readonly table: SpringTable
  readonly paths: Paths
  /** A force on every tail, in world space, and what the joints' own gravity is multiplied by. */
  readonly push = new Vec()
  ownGravity = 1
  /** For the next run: how far it lies past the last step, and how much of the result shows. */
  fraction = 0.5
  weight = 0.5
  readonly #workspace: Workspace
  /** The joints' states, and then room to keep a copy. */
  #block: Block | undefined = undefined
  #capacity = 0
  #keptPaths = new Float64Array(0)

  constructor(workspace: Workspace, set: SpringSet, key: unknown) {
    this.#workspace = workspace
    this.table = workspace.share(key, (claim) => new SpringTable(workspace, set, claim), this)
    this.paths = new Paths(this.table.size)
    this.push.x = this.push.y = this.push.z = 0
  }

  reserve(count: number): void {
    if (count <= this.#capacity) return
    const old = this.#block
    const capacity = Math.max(count, Math.ceil(this.#capacity * 1.5))
    this.#block = new Block(2 * capacity * this.table.count * JOINT_STATE)
    if (old) heap.f32.copyWithin(this.#block.address, old.address, old.address + old.size / 2)
    old?.free()
    this.#capacity = capacity
    this.paths.reserve(capacity)
  }

  /** Keeps a copy of everything. */
  keep(): void {
    if (!this.#block) return
    const { address, size } = this.#block
    const { numbers } = this.paths
    heap.f32.copyWithin(address + size / 2, address, address + size / 2)
    if (this.#keptPaths.length !== numbers.length) this.#keptPaths = new Float64Array(numbers.length)
    this.#keptPaths.set(numbers)
  }

  /** Returns to that copy. */
  restore(): void {
    if (!this.#block) return
    const { address, size } = this.#block
    heap.f32.copyWithin(address, address + size / 2, address + size)
    this.paths.numbers.set(this.#keptPaths)
  }

  /** Runs the kernel's `swing` in one of its modes. Returns whether a step has moved a tail. */
  run(index: number, mode: number): boolean {
    const workspace = this.#workspace
    const { table, push, weight } = this
    const { f32 } = heap
    const state = this.#block!.address + index * table.count * JOINT_STATE
    this.paths.carry(index, table.address, mode !== SHOW)
    f32[FRACTION] = this.fraction
    f32[table.address + PUSH] = push.x / STEP_RATE
    f32[table.address + PUSH + 1] = push.y / STEP_RATE
    f32[table.address + PUSH + 2] = push.z / STEP_RATE
    f32[table.address + PUSH + 3] = this.ownGravity
    if (weight < 1) workspace.copyPose(workspace.pose, workspace.spare)
    const isMoving = (kernel.swing ?? swing)(table.address, state, mode) === 1
    touchBone(workspace, table.firstBone)
    touchBone(workspace, table.lastBone)
    if (weight < 1 && mode !== START) {
      f32[WEIGHT] = weight
      kernel.blend(workspace.spare, workspace.pose, workspace.pose, workspace.groups, workspace.everyBone)
      for (let i = 0; i < table.roots.length; i++) subtreeToModel(workspace, table.roots[i])
    }
    return isMoving
  }

  free(): void {
    this.#block?.free()
    this.#block = undefined
    this.#workspace.leave(this)
  }
}
