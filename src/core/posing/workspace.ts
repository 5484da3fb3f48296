import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { BONE_ENTRY, IDENTITY, LOCALS_GROUP, POSE_GROUP, SUMS_GROUP } from '../../kernel/layout'
import { SharedMemory, type Claim } from '../memory/shared-memory'
import { BONE_FLOATS, type Rig } from '../rig/rig'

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
export class Workspace extends SharedMemory {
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
  /** The solve that is calling the program just now. It is put aside if the program reads another character. */
  solving: { suspend(): void } | undefined = undefined
  /** Whether `sums` holds a part of a blend, as it does if a curve of the program's has thrown. */
  isSumming = false
  /** Room for a list of every bone in which each one's subtree is a run. It is written when an edit first needs it. */
  readonly subtrees: number
  /** Where each bone is in that list, and how long its run is. */
  runs: { places: Int32Array; spans: Int32Array } | undefined = undefined
  /** The groups whose local matrices are behind the pose, after an edit. */
  firstStale = 0
  endStale = 0
  #users = 0

  /** The rig's workspace. Call {@link release} when done. */
  static retain(rig: Rig): Workspace {
    const workspace = workspaces.get(rig) ?? new Workspace(rig)
    workspaces.set(rig, workspace)
    workspace.#users++
    return workspace
  }

  private constructor(rig: Rig) {
    super()
    const groups = Math.ceil(rig.size / 4)
    const size = groups * (3 * POSE_GROUP + SUMS_GROUP + LOCALS_GROUP + 4) + rig.size * (16 + 2 * BONE_ENTRY)
    let top = this.share(rig, (claim) => claim(size))
    const take: Claim = (words) => (top += words) - words
    this.rig = rig
    this.groups = groups
    this.rest = take(groups * POSE_GROUP)
    this.sums = take(groups * SUMS_GROUP)
    this.pose = take(groups * POSE_GROUP)
    this.spare = take(groups * POSE_GROUP)
    this.locals = take(groups * LOCALS_GROUP)
    this.models = take(rig.size * 16)
    this.everyBone = take(groups * 4)
    heap.f32.fill(1, this.everyBone, top)
    writePose(this.rest, rig.rest)
    this.allBones = this.listBones(rig.order, take)
    this.subtrees = take(rig.size * BONE_ENTRY)
  }

  release(): void {
    if (--this.#users > 0) return
    this.free()
    workspaces.delete(this.rig)
  }

  /** A table for {@link localToModel} of these bones, which must include their ancestors. */
  listBones(bones: ArrayLike<number>, claim: Claim): Table {
    // Level by level, so that the processor can start on a bone without waiting for the one before.
    const depths = new Int32Array(this.rig.size)
    for (const bone of this.rig.order) depths[bone] = (depths[this.rig.parents[bone]] ?? 0) + 1
    return this.listInOrder(
      Array.from(bones).sort((a, b) => depths[a] - depths[b]),
      claim,
    )
  }

  listInOrder(bones: ArrayLike<number>, claim: Claim): Table {
    const address = claim(bones.length * BONE_ENTRY)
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

  /** Turns the local pose into model-space matrices for the listed bones. */
  localToModel(bones: Table): void {
    this.endStale = 0
    kernel.localMatrices(this.pose, this.locals, this.groups)
    kernel.modelMatrices(bones.address, bones.count)
  }
}
