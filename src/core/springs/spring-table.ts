import { mat3, vec3 } from 'gl-matrix'
import { heap } from '../../kernel/heap'
import * as Layout from '../../kernel/layout'
import type { Claim } from '../memory/shared-memory'
import { STEP_RATE } from '../modifiers/fixed-steps'
import { laneOf, type Workspace } from '../posing/workspace'
import { remember } from '../remember'
import { lineage } from '../rig/hierarchy'
import { MODEL, NO_BONE, type Collider, type Joint, type SpringSet } from './spring-set'
import { sizeOf, stepsToSettle, tailOf } from './spring-shape'

/** A model that is larger than this is taken to be in centimetres. */
const MOST_METRES = 20
const LEAST_SETTLING = 60
const MOST_SETTLING = 240

/** A set of springs in the kernel's memory, which the characters of a rig share. */
export class SpringTable {
  readonly address: number
  /** How many joints have a state. */
  readonly count: number
  /** The joints that have none above them. */
  readonly roots: number[] = []
  /** The joints' lowest and highest bones. */
  readonly firstBone: number
  readonly lastBone: number
  /** The rig's size. */
  readonly size: number
  /** How many steps the springs take to forget their past. */
  settling = LEAST_SETTLING
  /** Whether a plane or a container may hold a chain wherever it was left, so that it forgets far more slowly. */
  readonly isHeld: boolean
  readonly #workspace: Workspace

  constructor(workspace: Workspace, set: SpringSet, claim: Claim) {
    const { rig } = workspace
    const tails = new Map(set.joints.map((joint) => [joint, tailOf(rig, joint, set.isVrm)]))
    const usable = set.joints.filter((joint) => Math.hypot(...tails.get(joint)!) > 1e-9)
    const joints = new Map(usable.map((joint) => [joint.bone, joint]))
    const lists = [...new Set(usable.map((joint) => joint.colliders))]
    const colliders = [...new Set(lists.flat())]
    this.#workspace = workspace
    this.count = joints.size
    this.firstBone = Math.min(rig.size - 1, ...joints.keys())
    this.lastBone = Math.max(0, ...joints.keys())
    this.size = sizeOf(rig)
    this.isHeld = colliders.some(({ shape }) => shape !== 'outside')

    const rootOf = new Map<number, number>()
    for (const bone of rig.order) {
      const root = rootOf.get(rig.parents[bone]) ?? joints.get(bone)?.bone
      if (root !== undefined) rootOf.set(bone, root)
      if (root === bone) this.roots.push(bone)
    }
    const order = orderRecords(workspace, [...rootOf.keys()], colliders)
    const listed = lists.reduce((sum, list) => sum + 1 + list.length, 0)
    const recorded = (rootOf.size + colliders.length) * Layout.SPRING_RECORD
    const head = 4 * Math.ceil((Layout.RECORDS + 1 + order.length) / 4)
    this.address = claim(head + recorded + listed)
    let top = this.address + head
    const take: Claim = (words) => (top += words) - words
    const records = new Map<number | Collider, number>()
    const addresses = order.map((item) => remember(records, item, () => take(Layout.SPRING_RECORD)))
    heap.i32.set([order.length, ...addresses], this.address + Layout.RECORDS)
    const listAt = new Map(lists.map((list) => [list, take(1 + list.length)]))
    for (const [list, at] of listAt)
      heap.i32.set([list.length, ...list.map((each) => records.get(each)!)], at)

    for (const collider of colliders) this.#writeCollider(records.get(collider)!, collider)
    for (const [bone, root] of rootOf) {
      const at = records.get(bone)!
      const joint = joints.get(bone)
      const local = workspace.locals + (bone >> 2) * Layout.LOCALS_GROUP + (bone & 3)
      const kind = joint ? Layout.JOINT : Layout.FOLLOWER
      heap.i32.set([kind, local, this.#matrixOf(rig.parents[bone]), this.#matrixOf(bone)], at)
      if (!joint) continue
      this.#writeJoint(at, joint, tails.get(joint)!)
      heap.i32[at + Layout.COLLIDERS_AT] = listAt.get(joint.colliders)!
      // three-vrm, which avatars are tuned in, measures a bone to where its child stood before the joints above
      // took the step. In a fast swing that is tens of degrees, so the tip is kept relative to the chain's parent.
      if (bone !== root && joint.tail >= 0)
        heap.i32[at + Layout.ANCHOR_AT] = this.#matrixOf(rig.parents[root])
    }
  }

  #matrixOf(bone: number): number {
    return bone === NO_BONE || bone === MODEL ? Layout.IDENTITY : this.#workspace.modelOf(bone)
  }

  #writeCollider(at: number, { bone, shape, radius, offset, line }: Collider): void {
    const { f32, i32 } = heap
    i32[at] = shape === 'plane' ? Layout.PLANE : Layout.CAPSULE
    i32[at + Layout.MODEL_AT] = this.#matrixOf(bone)
    f32[at + Layout.SIDE] = shape === 'inside' ? -1 : 1
    f32[at + Layout.RADIUS] = radius
    f32.set(offset, at + Layout.OFFSET)
    f32.set(line, at + Layout.LINE)
  }

  #writeJoint(at: number, joint: Joint, tail: number[]): void {
    const { f32, i32 } = heap
    const { pose, rig } = this.#workspace
    const pull = (joint.stiffness ?? (this.size > MOST_METRES ? 100 : 1)) / STEP_RATE
    i32[at + Layout.POSE_AT] = pose + laneOf(joint.bone)
    i32[at + Layout.CENTER_AT] = joint.center === NO_BONE ? 0 : this.#matrixOf(joint.center)
    f32.set(tail, at + Layout.TAIL)
    f32.set(vec3.normalize([], tail), at + Layout.AXIS)
    f32.set(vec3.scale([], joint.gravity, 1 / STEP_RATE), at + Layout.GRAVITY)
    f32[at + Layout.STIFFNESS] = pull
    f32[at + Layout.INERTIA] = 1 - joint.dragForce
    f32[at + Layout.HIT_RADIUS] = joint.hitRadius

    const length = vec3.length(vec3.transformMat3([], tail, mat3.fromMat4([], rig.restMatrix(joint.bone))))
    // Twice as long, since each joint of a chain stirs those below it.
    const steps = Math.ceil(2 * stepsToSettle(length, pull, 1 - joint.dragForce))
    if (steps > this.settling) this.settling = Math.min(steps, MOST_SETTLING)
  }
}

/**
 * Colliders come first, where the animation has them. Those that swing are placed again after their bones, which go
 * before the others. Otherwise it is level by level, so that the processor can work on several chains at once.
 */
function orderRecords({ rig }: Workspace, bones: number[], colliders: Collider[]): (number | Collider)[] {
  const carried = new Map<number, Collider[]>()
  for (const collider of colliders) remember(carried, collider.bone, () => []).push(collider)
  const early = new Set<number>()
  for (const bone of carried.keys()) for (const above of lineage(rig, bone)) early.add(above)
  const depths = new Map<number, number>()
  for (const bone of bones) depths.set(bone, (depths.get(rig.parents[bone]) ?? 0) + 1)
  const sorted = bones.toSorted((a, b) => +early.has(b) - +early.has(a) || depths.get(a)! - depths.get(b)!)
  return [...colliders, ...sorted.flatMap((bone) => [bone, ...(carried.get(bone) ?? [])])]
}
