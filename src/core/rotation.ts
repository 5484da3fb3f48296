// Bundlers can't drop the unused parts of gl-matrix's `quat` and `vec3`, which would be 1 KB of every app's download.
// So what the base components need of them is here.

/** x, y, z and w. */
export type Rotation = Float64Array | number[]

export const dotOfRotations = (a: Rotation, b: Rotation): number =>
  a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]

/** `out` becomes `a` times `b`, and may be either of them. */
export function multiplyRotations<Out extends Rotation>(out: Out, a: Rotation, b: Rotation): Out {
  const x = a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1]
  const y = a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2]
  const z = a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0]
  out[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]
  out[0] = x
  out[1] = y
  out[2] = z
  return out
}

const inverse = /* @__PURE__ */ new Float64Array(4)

/** `out` becomes the rotation that `from` is multiplied by to give `to`, and may be either of them. */
export function rotationBetween<Out extends Rotation>(out: Out, from: Rotation, to: Rotation): Out {
  for (let c = 0; c < 4; c++) inverse[c] = c < 3 ? -from[c] : from[c]
  return multiplyRotations(out, inverse, to)
}

/** Scales a quaternion to unit length. One of no length becomes the identity. */
export function normalizeRotation(q: Rotation): void {
  const length = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3])
  if (length > 1e-9) for (let c = 0; c < 4; c++) q[c] /= length
  else q.fill(0, 0, 3)[3] = 1
}
