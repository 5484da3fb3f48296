import { Matrix4, type Object3D } from 'three'
import { Goal } from '../../core/constraints/goal'
import { Vec } from '../../core/constraints/vec'
import type { Workspace } from '../../core/posing/workspace'
import { readInput } from '../../core/time/input'
import { matrixWithin } from '../constraints/placement'
import type { Aim } from '../constraints/rule'
import { isObject, readTriple } from '../constraints/target'

export const MOST_AIMS = 4
/** In a row: the target in model space, then a look's weight and two angles. */
export const AIM = 6

const toModel = /* @__PURE__ */ new Matrix4()
const placed = /* @__PURE__ */ new Matrix4()
const point = /* @__PURE__ */ new Vec()
const goal = /* @__PURE__ */ new Goal()
const landmark = { locate: (_workspace: Workspace, out: Vec): Vec => out.copy(goal.target) }

function isWithin(object: Object3D | null, root: Object3D): boolean {
  while (object && object !== root) object = object.parent
  return object !== null
}

/** Takes the targets that are read next into this root's space. False if it is scaled to nothing. */
export function enter(root: Object3D): boolean {
  return toModel.copy(root.matrixWorld).invert().elements[15] !== 0
}

/** Writes a target's place to a row, and says whether it moved; or nothing, if only its rule can deal with it. */
export function readTarget(
  input: Aim['target'],
  root: Object3D,
  rows: Float64Array,
  at: number,
): boolean | undefined {
  const target = readInput(input)
  if (!target) return undefined
  if (isObject(target)) {
    if (isWithin(target, root)) return undefined
    point.read(matrixWithin(target, null, placed).elements, 12)
  } else if (!readTriple(target, point)) return undefined
  const m = toModel.elements
  let moved = false
  for (let c = 0; c < 3; c++) {
    const coordinate = m[c] * point.x + m[4 + c] * point.y + m[8 + c] * point.z + m[12 + c]
    if (!(Math.abs(coordinate) < 1e30)) return undefined
    if (coordinate !== rows[at + c]) moved = true
    rows[at + c] = coordinate
  }
  return moved
}

/** Does to the placed pose what the aim's rule would. */
export function solveAim(solver: Aim['solver'], workspace: Workspace, rows: Float64Array, at: number): void {
  goal.target.read(rows, at)
  if ('tip' in solver) return solver.solve(workspace, goal)
  solver.weight = rows[at + 3]
  solver.maxAngle = rows[at + 4]
  solver.maxEyeAngle = rows[at + 5]
  solver.solve(workspace, landmark)
}
