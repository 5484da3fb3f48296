// Between a foot's place in the world and its offset from the animation.
import { Quat } from '../../core/constraints/quat'
import { Vec } from '../../core/constraints/vec'
import type { AnimatedFoot } from './animated-foot'
import type { LockState } from './lock-state'
import type { ModelSpace } from './model-space'

const turn = /* @__PURE__ */ new Quat()
const point = /* @__PURE__ */ new Vec()
const spare = /* @__PURE__ */ new Vec()

function findTurn({ up }: AnimatedFoot, { offset }: LockState): Quat {
  spare.copy(up).size = offset.twist
  return turn.around(spare)
}

/** Where the point that is or was held shows, in model space. */
function findPivot(foot: AnimatedFoot, state: LockState, out: Vec): Vec {
  out.span(foot.ankle, foot.points[state.pivot]).rotate(findTurn(foot, state))
  return out.add(foot.ankle).add(state.offset)
}

/** Holds the foot where it now shows, by the point that bears its weight. */
export function setAnchor(foot: AnimatedFoot, state: LockState, { toWorld }: ModelSpace): void {
  const { anchor, beside } = state
  state.hold()
  state.pivot = foot.pivot
  findPivot(foot, state, anchor)
  beside.copy(foot.side).rotate(turn).add(anchor).transform(toWorld.elements)
  anchor.transform(toWorld.elements)
}

/** Finds the offset that keeps the foot on its anchor. */
export function keepToAnchor(foot: AnimatedFoot, state: LockState, { toModel }: ModelSpace): void {
  const { anchor, beside, offset, pivot } = state
  const { up, side } = foot
  point.copy(anchor).transform(toModel.elements)
  const held = spare.span(point, spare.copy(beside).transform(toModel.elements))
  const cos = side.x * held.x + side.y * held.y + side.z * held.z
  spare.cross(side, held)
  offset.twist = Math.atan2(spare.x * up.x + spare.y * up.y + spare.z * up.z, cos)
  findTurn(foot, state)
  point.add(spare.span(foot.points[pivot], foot.ankle).rotate(turn))
  offset.span(foot.ankle, point).flatten(up)
}

/** The way over the ground from the anchor to the foot, until the next call. */
export function fromAnchor(foot: AnimatedFoot, state: LockState, { toModel }: ModelSpace): Vec {
  findPivot(foot, state, point)
  return point.span(spare.copy(state.anchor).transform(toModel.elements), point).flatten(foot.up)
}
