import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { BONE_ENTRY, IDENTITY, LOCALS_GROUP, POSE_GROUP, SUMS_GROUP } from '../../kernel/layout'
import { remember } from '../remember'
import { BONE_FLOATS, type Rig } from '../rig/rig'
import { Block } from './block'
import { LayerStack } from './layer-stack'
import { Subtrees } from './subtrees'

/** A list that the kernel reads. */
export interface Table {
  readonly address: number
  readonly count: number
}

const workspaces = /* @__PURE__ */ new WeakMap<Rig, Workspace>()

/** Where a bone's first number lies in a pose. The other nine follow, four words apart. */
export const laneOf = (bone: number): number => (bone >> 2) * POSE_GROUP + (bone & 3)

/** Exporters leave numbers like 1e-20 for 0. Their products are subnormal, which processors multiply slowly. */
export const withoutDust = (value: number): number => (Math.abs(value) < 1e-10 ? 0 : value)

/** Spreads ten numbers for each bone into the kernel's order. */
export function writePose(address: number, bones: ArrayLike<number>): void {
  for (let i = 0; i < bones.length; i++) {
    heap.f32[address + laneOf(Math.floor(i / BONE_FLOATS)) + (i % BONE_FLOATS) * 4] = withoutDust(bones[i])
  }
}

/**
 * The kernel memory in which a rig is posed. All of the rig's characters take turns in one workspace, so it
 * stays in the cache, and holds the pose of whichever was solved last. The fields are addresses.
 */
export class Workspace {
  readonly rig: Rig
  readonly groups: number
  readonly rest: number
  /** The local pose being built. */
  readonly pose: number
  /** A second pose, for a layer's result. */
  readonly spare: number
  readonly sums: number
  readonly locals: number
  /** A column-major 4x4 model-space matrix for each bone. */
  readonly models: number
  /** A mask that lets every bone through. */
  readonly everyBone: number
  readonly allBones: Table
  /** Whose complete pose it holds, if anyone's. */
  owner: object | undefined = undefined
  readonly stack: LayerStack = new LayerStack(this)
  /** The bones that {@link placeSubtree} keeps up to date: all, unless the caller sees to the others afterwards. */
  subtrees: Subtrees
  readonly #blocks: Block[] = []
  readonly #shared = new Map<unknown, unknown>()
  /** The run of groups whose local matrices are behind the pose. */
  #firstStale = 0
  #endStale = 0
  #users = 0

  /** The rig's workspace. Call {@link release} when done. */
  static retain(rig: Rig): Workspace {
    const workspace = workspaces.get(rig) ?? new Workspace(rig)
    workspaces.set(rig, workspace)
    workspace.#users++
    return workspace
  }

  private constructor(rig: Rig) {
    const groups = Math.ceil(rig.size / 4)
    this.rig = rig
    this.groups = groups
    this.rest = this.claim(groups * POSE_GROUP)
    this.pose = this.claim(groups * POSE_GROUP)
    this.spare = this.claim(groups * POSE_GROUP)
    this.sums = this.claim(groups * SUMS_GROUP)
    this.locals = this.claim(groups * LOCALS_GROUP)
    this.models = this.claim(rig.size * 16)
    this.everyBone = this.claim(groups * 4)
    heap.f32.fill(1, this.everyBone, this.everyBone + groups * 4)
    writePose(this.rest, rig.rest)
    this.allBones = this.listBones(rig.order)
    this.subtrees = new Subtrees(this, rig.order)
  }

  release(): void {
    if (--this.#users > 0) return
    for (const block of this.#blocks) block.free()
    workspaces.delete(this.rig)
  }

  /** The address of memory that lives as long as the workspace. */
  claim(size: number): number {
    const block = new Block(size)
    this.#blocks.push(block)
    return block.address
  }

  /** Makes something once for all of the rig's characters. */
  share<T>(key: unknown, make: () => T): T {
    return remember(this.#shared, key, make) as T
  }

  /** A table for {@link place} of these bones. Their other ancestors must have been placed before. */
  listBones(bones: ArrayLike<number>): Table {
    // Level by level, so that the processor can start on a bone without waiting for the one before.
    const depths = new Int32Array(this.rig.size)
    for (const bone of this.rig.order) depths[bone] = (depths[this.rig.parents[bone]] ?? 0) + 1
    return this.listInOrder(Array.from(bones).sort((a, b) => depths[a] - depths[b]))
  }

  listInOrder(bones: ArrayLike<number>): Table {
    const address = this.claim(bones.length * BONE_ENTRY)
    for (let i = 0; i < bones.length; i++) {
      const bone = bones[i]
      const parent = this.rig.parents[bone]
      const local = this.locals + (bone >> 2) * LOCALS_GROUP + (bone & 3)
      heap.i32.set(
        [local, parent < 0 ? IDENTITY : this.modelOf(parent), this.modelOf(bone)],
        address + i * BONE_ENTRY,
      )
    }
    return { address, count: bones.length }
  }

  /** The address of a bone's model-space matrix. */
  modelOf(bone: number): number {
    return this.models + bone * 16
  }

  copyPose(from: number, to: number): void {
    heap.f32.copyWithin(to, from, from + this.groups * POSE_GROUP)
  }

  /** Reads a bone's local position (3), quaternion (4) and scale (3). */
  readLocal(bone: number, out: Float64Array): void {
    const { f32 } = heap
    for (let c = 0, at = this.pose + laneOf(bone); c < BONE_FLOATS; c++) out[c] = f32[at + c * 4]
  }

  /** Changes a bone's local transform. Once bones are placed, follow it with {@link placeSubtree}. */
  writeLocal(bone: number, local: Float64Array): void {
    const { f32 } = heap
    for (let c = 0, at = this.pose + laneOf(bone); c < BONE_FLOATS; c++) f32[at + c * 4] = local[c]
    this.touch(bone)
  }

  /** Notes that a bone's numbers in `pose` have changed. */
  touch(bone: number): void {
    const group = bone >> 2
    if (this.#endStale === 0 || group < this.#firstStale) this.#firstStale = group
    if (group >= this.#endStale) this.#endStale = group + 1
  }

  /** Turns the local pose into model-space matrices for the listed bones. */
  place(bones: Table): void {
    this.#endStale = 0
    kernel.localMatrices(this.pose, this.locals, this.groups)
    kernel.modelMatrices(bones.address, bones.count)
  }

  /** Places a bone and all below it again; or, after its model matrix was written directly, only those below. */
  placeSubtree(bone: number, childrenOnly = false): void {
    const first = this.#firstStale
    if (this.#endStale > 0)
      kernel.localMatrices(
        this.pose + first * POSE_GROUP,
        this.locals + first * LOCALS_GROUP,
        this.#endStale - first,
      )
    this.#endStale = 0
    this.subtrees.place(bone, childrenOnly ? 1 : 0)
  }
}
