import type { Column } from './hierarchy'

/** A quaternion holds half of its angle, and comes round again after two turns. */
const HALF_DEGREE = Math.PI / 360
const STEPS = 1024
const STEP = 720 / STEPS
const SINES = Float64Array.from({ length: STEPS }, (_, step) => Math.sin(step * STEP * HALF_DEGREE))
const COSINES = Float64Array.from({ length: STEPS }, (_, step) => Math.cos(step * STEP * HALF_DEGREE))

/** Writes the quaternion of a joint's Euler angles, which `row` has in degrees, to `out` from `at` on. */
export function writeRotation(
  turns: readonly Column[],
  row: Float64Array,
  out: Float64Array,
  at: number,
): void {
  let x = 0
  let y = 0
  let z = 0
  let w = 1
  for (let i = 0; i < turns.length; i++) {
    const { column, axis } = turns[i]
    // Math.sin and Math.cos would take longer than reading the text. The nearest step of a table and a short
    // series for what is left are within 1e-11.
    const steps = row[column] * (1 / STEP)
    const step = Math.floor(steps + 0.5)
    const rest = (steps - step) * (STEP * HALF_DEGREE)
    const restSin = rest * (1 - rest * rest * (1 / 6))
    const restCos = 1 - rest * rest * 0.5
    const index = step & (STEPS - 1)
    const sin = SINES[index] * restCos + COSINES[index] * restSin
    const cos = COSINES[index] * restCos - SINES[index] * restSin

    // The product with the turn (a, b, c, cos), in place because gl-matrix would box each angle.
    const a = axis === 0 ? sin : 0
    const b = axis === 1 ? sin : 0
    const c = axis === 2 ? sin : 0
    const nextX = x * cos + w * a + y * c - z * b
    const nextY = y * cos + w * b + z * a - x * c
    const nextZ = z * cos + w * c + x * b - y * a
    w = w * cos - x * a - y * b - z * c
    x = nextX
    y = nextY
    z = nextZ
  }
  out[at] = x
  out[at + 1] = y
  out[at + 2] = z
  out[at + 3] = w
}
