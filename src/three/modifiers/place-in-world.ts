import { fromBone, orientBone, originOf, Z_AND_Y } from '../../core/constraints/joints'
import { ParentSpace } from '../../core/constraints/parent-space'
import type { Quat } from '../../core/constraints/quat'
import { Vec } from '../../core/constraints/vec'
import type { Workspace } from '../../core/posing/workspace'
import type { ModelSpace } from './model-space'

const space = /* @__PURE__ */ new ParentSpace()
const origin = /* @__PURE__ */ new Vec()
const axes = [/* @__PURE__ */ new Vec(), /* @__PURE__ */ new Vec()]

function transformDirection(v: Vec, matrix: number[]): Vec {
  const { x, y, z } = v
  v.x = matrix[0] * x + matrix[4] * y + matrix[8] * z
  v.y = matrix[1] * x + matrix[5] * y + matrix[9] * z
  v.z = matrix[2] * x + matrix[6] * y + matrix[10] * z
  return v
}

/** Turns a point in the world, or with `adds` an offset, into the change to a bone's local position that gets there. */
export function worldToStep(
  workspace: Workspace,
  bone: number,
  { toModel }: ModelSpace,
  point: Vec,
  adds: boolean,
): Vec {
  if (adds) transformDirection(point, toModel.elements)
  else point.span(originOf(workspace, bone, origin), point.transform(toModel.elements))
  space.load(workspace, bone)
  return space.enter(point)
}

/**
 * Gives a bone a rotation in the world, or with `adds` turns it by one. It goes by the z and y axes, because three
 * puts a mirror on x.
 */
export function turnInWorld(
  workspace: Workspace,
  bone: number,
  { toModel, toWorld }: ModelSpace,
  turn: Quat,
  adds: boolean,
): void {
  for (let i = 0; i < 2; i++) {
    const axis = axes[i].read(Z_AND_Y, 3 * i)
    if (adds) transformDirection(fromBone(workspace, bone, axis), toWorld.elements)
    transformDirection(axis.rotate(turn), toModel.elements)
  }
  orientBone(workspace, bone, Z_AND_Y, axes[0], axes[1])
}
