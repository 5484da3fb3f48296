// gl-matrix as expressions. Each call allocates its result, so none of this is for per-frame code.
import { quat, vec3 } from 'gl-matrix'

/** A point, a direction or a quaternion. */
export type Vector = ArrayLike<number> & vec3

export const NO_TURN: Vector = [0, 0, 0, 1]
export const UP: Vector = [0, 1, 0]

/** `a` plus `b` times `factor`. */
export const plus = (a: Vector, b: Vector, factor = 1): Vector => vec3.scaleAndAdd([0, 0, 0], a, b, factor)
export const minus = (a: Vector, b: Vector): Vector => plus(a, b, -1)
export const unit = (v: Vector): Vector => vec3.normalize([0, 0, 0], v)
export const turned = (q: Vector, v: Vector): Vector => vec3.transformQuat([0, 0, 0], v, q)
export const times = (a: Vector, b: Vector): Vector => quat.multiply([0, 0, 0, 0], a, b)
export const inverse = (q: Vector): Vector => quat.conjugate([0, 0, 0, 0], q)
export const cosine = (a: Vector, b: Vector): number => vec3.dot(unit(a), unit(b))

/** Adds to `q` the least turn that makes it take `from` to `to`. A vector of no length adds nothing. */
export function swing(q: Vector, from: Vector, to: Vector): Vector {
  return times(quat.rotationTo([0, 0, 0, 0], unit(turned(q, from)), unit(to)), q)
}

/** Adds to `q` the turn about `axis` that makes it take `from` nearest to `to`. */
export function twist(q: Vector, from: Vector, to: Vector, axis: Vector): Vector {
  const [a, b] = [turned(q, from), to].map((v) => vec3.cross([0, 0, 0], unit(axis), v))
  // Vectors of no length can give -0, which atan2 takes for half a turn.
  const angle = Math.atan2(vec3.dot(unit(axis), vec3.cross([0, 0, 0], a, b)), vec3.dot(a, b) || 0)
  return times(quat.setAxisAngle([0, 0, 0, 0], unit(axis), angle), q)
}
