import type { Vec } from './vec'

/** Three numbers, as a list or as a `Vector3`. */
export type Triple = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number }

/** Returns whether all three are finite numbers. */
export function readTriple(value: Triple, out: Vec): boolean {
  if (typeof value !== 'object') return false
  const isList = !('x' in value)
  out.x = +(isList ? value[0] : value.x)
  out.y = +(isList ? value[1] : value.y)
  out.z = +(isList ? value[2] : value.z)
  return Math.abs(out.x) + Math.abs(out.y) + Math.abs(out.z) < 1e30
}
