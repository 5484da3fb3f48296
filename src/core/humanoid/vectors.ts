// gl-matrix as expressions. Each call allocates its result, so none of this is for per-frame code.
import { quat, vec3 } from 'gl-matrix'

/** A point, a direction or a quaternion. */
export type Vector = ArrayLike<number> & vec3

export const NO_TURN: Vector = [0, 0, 0, 1]
export const UP: Vector = [0, 1, 0]
export const LEFT: Vector = [1, 0, 0]
export const FORWARD: Vector = [0, 0, 1]

/** `a` plus `b` times `factor`. */
export const plus = (a: Vector, b: Vector, factor = 1): Vector => vec3.scaleAndAdd([0, 0, 0], a, b, factor)
export const minus = (a: Vector, b: Vector): Vector => plus(a, b, -1)
export const mix = (a: Vector, b: Vector): Vector => plus(a, minus(b, a), 0.5)
export const length = (v: Vector): number => vec3.length(v)
export const cross = (a: Vector, b: Vector): Vector => vec3.cross([0, 0, 0], a, b)
export const unit = (v: Vector): Vector => vec3.normalize([0, 0, 0], v)
export const turned = (q: Vector, v: Vector): Vector => vec3.transformQuat([0, 0, 0], v, q)
export const times = (a: Vector, b: Vector): Vector => quat.multiply([0, 0, 0, 0], a, b)
export const inverse = (q: Vector): Vector => quat.conjugate([0, 0, 0, 0], q)
/** Whether two rotations are within a sixth of a degree. */
export const isSameTurn = (a: Vector, b: Vector): boolean => Math.abs(quat.dot(a, b)) > 1 - 1e-6
export const cosine = (a: Vector, b: Vector): number => vec3.dot(unit(a), unit(b))

/** Adds to `q` the least turn that makes it take `from` to `to`. A vector of no length adds nothing. */
export function swing(q: Vector, from: Vector, to: Vector): Vector {
  return times(quat.rotationTo([0, 0, 0, 0], unit(turned(q, from)), unit(to)), q)
}

/** Adds to `q` the turn about `axis` that makes it take `from` nearest to `to`. */
export function twist(q: Vector, from: Vector, to: Vector, axis: Vector): Vector {
  const [a, b] = [turned(q, from), to].map((v) => cross(unit(axis), v))
  // Vectors of no length can give -0, which atan2 takes for half a turn.
  const angle = Math.atan2(vec3.dot(unit(axis), cross(a, b)), vec3.dot(a, b) || 0)
  return times(quat.setAxisAngle([0, 0, 0, 0], unit(axis), angle), q)
}

/** The axis whose cosine with `v` is at least `least`, if there is one. */
export function nearestAxis(v: Vector, least: number): Vector | undefined {
  const axis = Array.from(unit(v), (c) => Math.trunc(c / least))
  return axis.some(Boolean) ? axis : undefined
}
