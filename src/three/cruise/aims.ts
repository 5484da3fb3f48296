import { Matrix4, type Object3D } from 'three'
import { Goal } from '../../core/constraints/goal'
import { Vec } from '../../core/constraints/vec'
import type { Workspace } from '../../core/posing/workspace'
import { readInput } from '../../core/time/input'
import { matrixWithin } from '../constraints/placement'
import type { Aim } from '../constraints/rule'
import { isObject, readTriple, type Target } from '../constraints/target'

export const MOST_AIMS = 4
/** In a row: the target in world space, then in model space, then a look's weight and two angles. */
export const AIM = 9
const IN_MODEL = 3
export const SETTINGS = 6

const toModel = /* @__PURE__ */ new Matrix4()
const placed = /* @__PURE__ */ new Matrix4()
const point = /* @__PURE__ */ new Vec()
const goal = /* @__PURE__ */ new Goal()
const landmark = { locate: (_workspace: Workspace, out: Vec): Vec => out.copy(goal.target) }

function isWithin(object: Object3D | null, root: Object3D): boolean {
  while (object && object !== root) object = object.parent
  return object !== null
}

/** Chooses the root whose space {@link takeIn} takes targets into. False if it is scaled to nothing. */
export function enter(root: Object3D): boolean {
  return toModel.copy(root.matrixWorld).invert().elements[15] !== 0
}

/** Any character's reader may be the caller. So a getter's error is left for its own rule to meet, and to throw. */
function tryToRead(input: Aim['target']): Target | undefined {
  try {
    return readInput(input)
  } catch {
    return undefined
  }
}

/** A target's place in the world, until the next call; or nothing, if only its rule can deal with it. */
export function locate(input: Aim['target'], root: Object3D): Vec | undefined {
  const target = tryToRead(input)
  if (!target) return undefined
  if (!isObject(target)) return readTriple(target, point) ? point : undefined
  return isWithin(target, root) ? undefined : point.read(matrixWithin(target, null, placed).elements, 12)
}

/** Takes a row's target into model space, and says whether it moved there; or nothing, if it is out of all range. */
export function takeIn(rows: Float64Array, at: number): boolean | undefined {
  const { x, y, z } = point.read(rows, at).transform(toModel.elements)
  if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) < 1e30)) return undefined
  const moved = x !== rows[at + IN_MODEL] || y !== rows[at + IN_MODEL + 1] || z !== rows[at + IN_MODEL + 2]
  point.write(rows, at + IN_MODEL)
  return moved
}

/** Does to the placed pose what the aim's rule would. */
export function solveAim(solver: Aim['solver'], workspace: Workspace, rows: Float64Array, at: number): void {
  goal.target.read(rows, at + IN_MODEL)
  if ('tip' in solver) return solver.solve(workspace, goal)
  solver.weight = rows[at + SETTINGS]
  solver.maxAngle = rows[at + SETTINGS + 1]
  solver.maxEyeAngle = rows[at + SETTINGS + 2]
  solver.solve(workspace, landmark)
}
