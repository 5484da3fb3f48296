import { addScaled } from '../columns'

export const PLUS = /* @__PURE__ */ Float64Array.of(1)
const MINUS = /* @__PURE__ */ Float64Array.of(-1)
const HALF = /* @__PURE__ */ Float64Array.of(0.5)

/** The vector from `from` to `to`, for each frame. */
export const between = (out: Float64Array, from: Float64Array, to: Float64Array): void =>
  addScaled(out, to, from, MINUS)

/** The point half way between two, for each frame. */
export function middle(out: Float64Array, a: Float64Array, b: Float64Array): void {
  between(out, a, b)
  addScaled(out, a, out, HALF)
}

/**
 * For each frame, the least turn that takes `a` to within `slack` radians of `b`. It is none if one of them has no
 * length, or they are opposite.
 */
export function turnTowards(out: Float64Array, a: Float64Array, b: Float64Array, slack = 0): void {
  for (let o = 0, i = 0; o < out.length; o += 4, i += 3) {
    const x = a[i + 1] * b[i + 2] - a[i + 2] * b[i + 1]
    const y = a[i + 2] * b[i] - a[i] * b[i + 2]
    const z = a[i] * b[i + 1] - a[i + 1] * b[i]
    const sine = Math.sqrt(x * x + y * y + z * z)
    const angle = sine > 0 ? Math.atan2(sine, a[i] * b[i] + a[i + 1] * b[i + 1] + a[i + 2] * b[i + 2]) : 0
    const half = Math.max(0, angle - slack) / 2
    const scale = half > 0 ? Math.sin(half) / sine : 0
    out[o] = x * scale
    out[o + 1] = y * scale
    out[o + 2] = z * scale
    out[o + 3] = Math.cos(half)
  }
}
