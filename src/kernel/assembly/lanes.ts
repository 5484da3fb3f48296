// Short names for SIMD arithmetic. All of them are inlined. Pointers here count bytes.
import { IDENTITY, TINY } from '../layout'

export function pointer(address: i32): usize {
  return usize(address) << 2
}

export function splat(value: f32): v128 {
  return f32x4.splat(value)
}

// V8 builds a constant anew from integers wherever it is used, which takes three times as long as loading it.
export function one(): v128 {
  return v128.load32_splat(IDENTITY * 4)
}

/** The squared length below which a quaternion has no direction. */
export function tiny(): v128 {
  return v128.load32_splat(TINY * 4)
}

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b)
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b)
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b)
}

/** a times b, plus c. */
export function mulAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c)
}

export function lerp(from: v128, to: v128, by: v128): v128 {
  return mulAdd(sub(to, from), by, from)
}

export function dot(ax: v128, ay: v128, az: v128, aw: v128, bx: v128, by: v128, bz: v128, bw: v128): v128 {
  return add(mulAdd(ax, bx, mul(ay, by)), mulAdd(az, bz, mul(aw, bw)))
}

/** The dot product with the four quaternions at `at`. */
export function dotAt(at: usize, x: v128, y: v128, z: v128, w: v128): v128 {
  return dot(x, y, z, w, v128.load(at), v128.load(at, 16), v128.load(at, 32), v128.load(at, 48))
}

/** `value`, negated in the lanes where `sign` is below zero. */
export function flipWhereNegative(value: v128, sign: v128): v128 {
  return v128.xor(value, i32x4.shl(f32x4.lt(sign, splat(0)), 31))
}

/** Three columns times x, y and z. */
export function combine(c0: v128, c1: v128, c2: v128, x: v128, y: v128, z: v128): v128 {
  return mulAdd(c2, z, mulAdd(c0, x, mul(c1, y)))
}

/** Three columns times the vector at `at`. */
export function transform(c0: v128, c1: v128, c2: v128, at: usize): v128 {
  return combine(c0, c1, c2, v128.load32_splat(at), v128.load32_splat(at, 4), v128.load32_splat(at, 8))
}

export function storeFour(at: usize, x: v128, y: v128, z: v128, w: v128): void {
  v128.store(at, x)
  v128.store(at, y, 16)
  v128.store(at, z, 32)
  v128.store(at, w, 48)
}

/** Stores only the `chosen` lanes. */
export function storeLanes(at: usize, x: v128, y: v128, z: v128, w: v128, chosen: v128): void {
  v128.store(at, v128.bitselect(x, v128.load(at), chosen))
  v128.store(at, v128.bitselect(y, v128.load(at, 16), chosen), 16)
  v128.store(at, v128.bitselect(z, v128.load(at, 32), chosen), 32)
  v128.store(at, v128.bitselect(w, v128.load(at, 48), chosen), 48)
}

/** Stores four quaternions at unit length, but for the `kept` lanes. One of no length becomes the identity. */
export function storeRotation(at: usize, x: v128, y: v128, z: v128, w: v128, kept: v128): void {
  const squared = dot(x, y, z, w, x, y, z, w)
  const usable = f32x4.gt(squared, tiny())
  const scale = v128.and(f32x4.div(one(), f32x4.sqrt(squared)), usable)
  x = mul(x, scale)
  y = mul(y, scale)
  z = mul(z, scale)
  w = v128.bitselect(mul(w, scale), one(), usable)
  if (v128.any_true(kept)) storeLanes(at, x, y, z, w, v128.not(kept))
  else storeFour(at, x, y, z, w)
}
