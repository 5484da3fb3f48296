import { subtreeToModel } from '../posing/edit-pose'
import type { Workspace } from '../posing/workspace'
import { BONE_FLOATS, type Rig } from '../rig/rig'
import { ChainJoint, type JointLimit } from './chain-joint'
import type { Goal } from './goal'
import { originOf, turnBone } from './joints'
import { ParentSpace } from './parent-space'
import { Rotations } from './rotations'
import { Quat } from './quat'
import { Vec } from './vec'

/** As a part of the chain's length. */
const TOLERANCE = 5e-5
const MOST_STEPS = 80
const MOST_RESTARTS = 12

const local = /* @__PURE__ */ new Float64Array(BONE_FLOATS)
const space = /* @__PURE__ */ new ParentSpace()
const turn = /* @__PURE__ */ new Quat()
const tip = /* @__PURE__ */ new Vec()
/** The direction from the tip to the target; its `size` is the distance. */
const miss = /* @__PURE__ */ new Vec()
const pull = /* @__PURE__ */ new Vec()
const a = /* @__PURE__ */ new Vec()
const b = /* @__PURE__ */ new Vec()
const c = /* @__PURE__ */ new Vec()
const spare = /* @__PURE__ */ new Vec()

/**
 * Iterated IK for any number of joints, with limits, by damped least squares. It starts from the animated pose
 * each time, never from its last answer, so the result has no history.
 */
export class Chain {
  readonly #joints: ChainJoint[]
  readonly #tip: number
  readonly #hasLimits: boolean
  readonly #start: Rotations
  readonly #best: Rotations
  readonly #lastStep: Rotations
  #length = NaN
  #damping = NaN

  /** `bones` are the joints, from the top down. */
  constructor(rig: Rig, bones: number[], tip: number, limits: ReadonlyMap<number, JointLimit>) {
    this.#joints = bones.map((bone) => new ChainJoint(rig, bone, limits.get(bone)))
    this.#tip = tip
    this.#hasLimits = limits.size > 0
    this.#start = new Rotations(bones)
    this.#best = new Rotations(bones)
    this.#lastStep = new Rotations(bones)
  }

  /** Places the chain. */
  solve(workspace: Workspace, goal: Goal): void {
    const joints = this.#joints
    const tooFar = this.#measure(workspace, goal)
    if (!(this.#length > 0)) return
    if (!this.#hasLimits && (tooFar || joints.length === 1)) this.#straighten(workspace, goal)
    this.#search(workspace, goal, tooFar ? 1 : MOST_RESTARTS)
    if (!goal.hasPole) return
    this.#facePole(workspace, goal)
    if (this.#hasLimits) this.#search(workspace, goal, tooFar ? 1 : MOST_RESTARTS)
  }

  /** Notes the chain's length, and returns whether the target is surely beyond it. */
  #measure(workspace: Workspace, { target }: Goal): boolean {
    const joints = this.#joints
    // Only in the space of the top's parent do the bones keep their lengths as they turn, and only if evenly scaled.
    let reach = 0
    space.load(workspace, joints[0].bone)
    originOf(workspace, this.#tip, a)
    this.#length = 0
    for (let i = joints.length - 1; i >= 0; i--) {
      this.#length += spare.span(originOf(workspace, joints[i].bone, b), a).normalize().size
      reach += space.enter(spare.span(b, a)).normalize().size
      a.copy(b)
    }
    for (let i = 0; i < joints.length - 1; i++) {
      workspace.readLocal(joints[i].bone, local)
      const x = Math.abs(local[7])
      const y = Math.abs(local[8])
      const z = Math.abs(local[9])
      reach *= Math.max(x, y, z) / Math.min(x, y, z)
    }
    return space.enter(spare.span(a, target)).normalize().size >= reach
  }

  /** A straight chain with the target on its line is stuck, as one can be at its limits: shake it and try again. */
  #search(workspace: Workspace, goal: Goal, restarts: number): void {
    this.#start.save(workspace)
    let least = Infinity
    for (let attempt = 0; attempt <= restarts && least > 10 * TOLERANCE * this.#length; attempt++) {
      if (attempt > 0) this.#start.restore(workspace)
      this.#shake(workspace, goal, attempt)
      this.#descend(workspace, goal)
      // Only a clear gain is worth a different pose, or the chain would flicker between equals.
      if (miss.size > 0.8 * least && miss.size > TOLERANCE * this.#length) continue
      least = miss.size
      this.#best.save(workspace)
    }
    this.#best.restore(workspace)
  }

  /** Attempt 0 only brings the joints within their limits, and attempt 1 curls them all a little the same way. */
  #shake(workspace: Workspace, goal: Goal, attempt: number): void {
    const size = Math.min(0.1 * attempt * attempt, 2)
    for (let i = 0; i < this.#joints.length; i++) {
      const { step } = this.#joints[i]
      const own = attempt > 1 ? i : 0
      step.x = size * Math.sin(attempt * (2.4 + 1.7 * own))
      step.y = size * Math.sin(attempt * (4.1 + 2.9 * own))
      step.z = size * Math.sin(attempt * (0.9 + 5.3 * own))
    }
    this.#advance(workspace, goal)
  }

  #descend(workspace: Workspace, goal: Goal): void {
    const joints = this.#joints
    const length = this.#length
    let caution = 2
    for (let step = 0; step < MOST_STEPS && miss.size > TOLERANCE * length && caution < 1e4; step++) {
      const before = miss.size
      this.#lastStep.save(workspace)
      this.#damping = caution * before * length
      for (let i = 0; i < joints.length; i++) joints[i].measure(workspace, tip)
      do this.#planStep()
      while (this.#block())
      this.#advance(workspace, goal)
      if (miss.size <= before) {
        if (before - miss.size < 1e-8 * length) return
        caution = Math.max(caution / 2, 1e-3)
      } else {
        caution *= 6
        this.#lastStep.restore(workspace)
        this.#shake(workspace, goal, 0)
      }
    }
  }

  /** Solves (J Jᵀ + damping) pull = miss by Cramer's rule, and gives each joint its part of Jᵀ pull. */
  #planStep(): void {
    this.#column(0, a)
    this.#column(1, b)
    this.#column(2, c)
    spare.cross(b, c)
    const scale = miss.size / (a.x * spare.x + a.y * spare.y + a.z * spare.z)
    pull.x = scale * (miss.x * spare.x + miss.y * spare.y + miss.z * spare.z)
    spare.cross(c, a)
    pull.y = scale * (miss.x * spare.x + miss.y * spare.y + miss.z * spare.z)
    spare.cross(a, b)
    pull.z = scale * (miss.x * spare.x + miss.y * spare.y + miss.z * spare.z)
    for (let i = 0; i < this.#joints.length; i++) this.#joints[i].yieldTo(pull)
  }

  #column(axis: number, out: Vec): void {
    pull.x = axis === 0 ? 1 : 0
    pull.y = axis === 1 ? 1 : 0
    pull.z = axis === 2 ? 1 : 0
    out.x = pull.x * this.#damping
    out.y = pull.y * this.#damping
    out.z = pull.z * this.#damping
    for (let i = 0; i < this.#joints.length; i++) {
      this.#joints[i].yieldTo(pull)
      this.#joints[i].addMotion(out)
    }
  }

  #block(): boolean {
    let blocked = false
    for (let i = 0; i < this.#joints.length; i++) if (this.#joints[i].block()) blocked = true
    return blocked
  }

  #advance(workspace: Workspace, goal: Goal): void {
    for (let i = 0; i < this.#joints.length; i++) this.#joints[i].advance(workspace)
    subtreeToModel(workspace, this.#joints[0].bone)
    miss.span(originOf(workspace, this.#tip, tip), goal.target).normalize()
  }

  #straighten(workspace: Workspace, { target }: Goal): void {
    const joints = this.#joints
    for (let i = 0; i < joints.length; i++) {
      const { bone } = joints[i]
      space.load(workspace, bone)
      originOf(workspace, bone, a)
      originOf(workspace, i + 1 < joints.length ? joints[i + 1].bone : this.#tip, b)
      turnBone(workspace, bone, turn.between(space.enter(b.span(a, b)), space.enter(c.span(a, target))))
      subtreeToModel(workspace, bone)
    }
  }

  /** Swivels the chain about the line from its top to its tip, until it bulges towards the pole. */
  #facePole(workspace: Workspace, { pole }: Goal): void {
    const joints = this.#joints
    const { bone } = joints[0]
    space.load(workspace, bone)
    originOf(workspace, bone, a)
    b.span(a, a)
    for (let i = 1; i < joints.length; i++) b.add(c.span(a, originOf(workspace, joints[i].bone, c)))
    space.enter(spare.span(a, originOf(workspace, this.#tip, spare))).normalize()
    turnBone(workspace, bone, turn.about(spare, space.enter(b), space.enter(c.span(a, pole))))
    subtreeToModel(workspace, bone)
  }
}
