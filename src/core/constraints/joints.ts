// Reading and turning one bone of a placed pose. Nothing here places bones: the caller does, as seldom as it can.
import { heap } from '../../kernel/heap'
import { ROTATION } from '../../kernel/layout'
import { touchBone } from '../posing/edit-pose'
import { laneOf, type Workspace } from '../posing/workspace'
import { ParentSpace, transformDirection } from './parent-space'
import { Quat } from './quat'
import { Vec } from './vec'

const space = /* @__PURE__ */ new ParentSpace()
const rotation = /* @__PURE__ */ new Quat()
const swing = /* @__PURE__ */ new Quat()
const twist = /* @__PURE__ */ new Quat()
const has = /* @__PURE__ */ new Vec()
const wants = /* @__PURE__ */ new Vec()
const axis = /* @__PURE__ */ new Vec()

/** A bone's own z and y, as the `axes` of {@link orientBone}. */
export const Z_AND_Y = /* @__PURE__ */ Float64Array.of(0, 0, 1, 0, 1, 0)

/** Where a bone is in model space. */
export function originOf(workspace: Workspace, bone: number, out: Vec): Vec {
  const { f32 } = heap
  const at = workspace.modelOf(bone)
  out.x = f32[at + 12]
  out.y = f32[at + 13]
  out.z = f32[at + 14]
  return out
}

/** Takes a direction from a bone's own space to model space. */
export function fromBone(workspace: Workspace, bone: number, v: Vec): Vec {
  return transformDirection(workspace.modelOf(bone), v)
}

export function readRotation(workspace: Workspace, bone: number, out: Quat): Quat {
  const { f32 } = heap
  const at = workspace.pose + laneOf(bone) + ROTATION
  out.x = f32[at]
  out.y = f32[at + 4]
  out.z = f32[at + 8]
  out.w = f32[at + 12]
  return out
}

export function writeRotation(workspace: Workspace, bone: number, turn: Quat): void {
  const { f32 } = heap
  const at = workspace.pose + laneOf(bone) + ROTATION
  f32[at] = turn.x
  f32[at + 4] = turn.y
  f32[at + 8] = turn.z
  f32[at + 12] = turn.w
  touchBone(workspace, bone)
}

/** Adds a turn that is given in the parent's space. */
export function turnBone(workspace: Workspace, bone: number, turn: Quat): void {
  writeRotation(workspace, bone, rotation.multiply(turn, readRotation(workspace, bone, rotation)))
}

/**
 * Turns a bone until the first of two of its own `axes` (6 numbers) lies along `forward`, and the second is as near
 * to `up` as it then gets. Both are in model space.
 */
export function orientBone(
  workspace: Workspace,
  bone: number,
  axes: Float64Array,
  forward: Vec,
  up: Vec,
): void {
  if (!space.load(workspace, bone)) return
  space.enter(axis.copy(forward)).normalize()
  swing.between(space.enter(fromBone(workspace, bone, has.read(axes, 0))), axis)
  space.enter(fromBone(workspace, bone, has.read(axes, 3))).rotate(swing)
  twist.about(axis, has, space.enter(wants.copy(up)))
  turnBone(workspace, bone, swing.multiply(twist, swing))
}
