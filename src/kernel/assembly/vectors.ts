// One vector to a SIMD value: x, y, z, and then 0, or 1 for a point.
import { add, mul, splat, sub, transform } from './lanes'

/** The dot product, in every lane. */
export function inner(a: v128, b: v128): v128 {
  const products = mul(a, b)
  const pairs = add(products, f32x4.shuffle(products, products, 1, 0, 3, 2))
  return add(pairs, f32x4.shuffle(pairs, pairs, 2, 3, 0, 1))
}

export function first(v: v128): f32 {
  return f32x4.extract_lane(v, 0)
}

export function lengthOf(v: v128): v128 {
  return f32x4.sqrt(inner(v, v))
}

export function resize(v: v128, length: v128): v128 {
  return mul(v, f32x4.div(length, lengthOf(v)))
}

function cycle(v: v128): v128 {
  return f32x4.shuffle(v, v, 1, 2, 0, 3)
}

export function cross(a: v128, b: v128): v128 {
  return cycle(sub(mul(a, cycle(b)), mul(cycle(a), b)))
}

/** The matrix at `matrix` times the vector at `at`. */
export function vectorFrom(matrix: usize, at: usize): v128 {
  return transform(v128.load(matrix), v128.load(matrix, 16), v128.load(matrix, 32), at)
}

export function pointFrom(matrix: usize, at: usize): v128 {
  return add(vectorFrom(matrix, at), v128.load(matrix, 48))
}

/** The inverse of the matrix at `matrix` times a vector, by Cramer's rule. */
export function vectorInto(matrix: usize, v: v128): v128 {
  const c0 = v128.load(matrix)
  const c1 = v128.load(matrix, 16)
  const c2 = v128.load(matrix, 32)
  const across = cross(c1, c2)
  const xy = f32x4.shuffle(inner(across, v), inner(cross(c2, c0), v), 0, 4, 0, 0)
  const z = f32x4.shuffle(inner(cross(c0, c1), v), splat(0), 0, 4, 0, 0)
  return f32x4.div(f32x4.shuffle(xy, z, 0, 1, 4, 5), inner(across, c0))
}

export function pointInto(matrix: usize, point: v128): v128 {
  return vectorInto(matrix, sub(point, v128.load(matrix, 48)))
}
