// Arithmetic on a value for each of many frames, end to end. `out` sets how many, and may be one of the inputs.
// An input that holds a single value counts for every frame. Such small loops are fast from their first call.

/** How far apart an input's values are. */
export const strideOf = (column: Float64Array, size: number): number => (column.length > size ? size : 0)

/** The rotation `b` followed by `a`. With a `sign` of -1, by the inverse of `a`. */
export function multiply(out: Float64Array, a: Float64Array, b: Float64Array, sign = 1): void {
  const da = strideOf(a, 4)
  const db = strideOf(b, 4)
  for (let o = 0, i = 0, k = 0; o < out.length; o += 4, i += da, k += db) {
    const x = a[i] * sign
    const y = a[i + 1] * sign
    const z = a[i + 2] * sign
    const w = a[i + 3]
    const bx = b[k]
    const by = b[k + 1]
    const bz = b[k + 2]
    const bw = b[k + 3]
    out[o] = x * bw + w * bx + y * bz - z * by
    out[o + 1] = y * bw + w * by + z * bx - x * bz
    out[o + 2] = z * bw + w * bz + x * by - y * bx
    out[o + 3] = w * bw - x * bx - y * by - z * bz
  }
}

/** `v` turned by the unit quaternion `q`. With a `sign` of -1, turned back. */
export function rotate(out: Float64Array, q: Float64Array, v: Float64Array, sign = 1): void {
  const dq = strideOf(q, 4)
  const dv = strideOf(v, 3)
  for (let o = 0, i = 0, k = 0; o < out.length; o += 3, i += dq, k += dv) {
    const x = q[i]
    const y = q[i + 1]
    const z = q[i + 2]
    const w = q[i + 3] * sign
    const tx = 2 * (y * v[k + 2] - z * v[k + 1])
    const ty = 2 * (z * v[k] - x * v[k + 2])
    const tz = 2 * (x * v[k + 1] - y * v[k])
    out[o] = v[k] + w * tx + y * tz - z * ty
    out[o + 1] = v[k + 1] + w * ty + z * tx - x * tz
    out[o + 2] = v[k + 2] + w * tz + x * ty - y * tx
  }
}

/** The vector `a` plus `b` times a factor. */
export function addScaled(out: Float64Array, a: Float64Array, b: Float64Array, factors: Float64Array): void {
  const da = strideOf(a, 3)
  const db = strideOf(b, 3)
  const df = strideOf(factors, 1)
  for (let o = 0, i = 0, k = 0, f = 0; o < out.length; o += 3, i += da, k += db, f += df) {
    for (let c = 0; c < 3; c++) out[o + c] = a[i + c] + b[k + c] * factors[f]
  }
}
