import { mat3, type ReadonlyQuat } from 'gl-matrix'

/** Axes in the order in which they turn, about the parent's fixed axes. */
export type Order = readonly [first: number, second: number, third: number]

export const XYZ: Order = [0, 1, 2]

/** By the value of `RotationOrder`. */
export const ORDERS: readonly Order[] = [XYZ, [0, 2, 1], [1, 2, 0], [1, 0, 2], [2, 0, 1], [2, 1, 0]]

const RADIANS = Math.PI / 180

/** 1 where the axes follow each other as x, y and z do, and -1 where they go the other way round. */
const parity = (order: Order): number => ((order[0] + 1) % 3 === order[1] ? 1 : -1)

/** Writes the quaternion for angles in degrees about x, y and z. */
export function fromEuler(out: number[], angles: readonly number[], order: Order): number[] {
  const a = (angles[order[0]] * RADIANS) / 2
  const b = (angles[order[1]] * RADIANS) / 2
  const c = (angles[order[2]] * RADIANS) / 2
  const sinA = Math.sin(a)
  const cosA = Math.cos(a)
  const sinB = Math.sin(b)
  const cosB = Math.cos(b)
  const sinC = Math.sin(c)
  const cosC = Math.cos(c)
  const sign = parity(order)
  out[order[0]] = sinA * cosB * cosC - sign * cosA * sinB * sinC
  out[order[1]] = cosA * sinB * cosC + sign * sinA * cosB * sinC
  out[order[2]] = cosA * cosB * sinC - sign * sinA * sinB * cosC
  out[3] = cosA * cosB * cosC + sign * sinA * sinB * sinC
  return out
}

/** Writes angles in degrees that give the rotation, with the second one between -90 and 90. */
export function toEuler(out: number[], rotation: ReadonlyQuat, order: Order): void {
  const [i, j, k] = order
  const matrix = mat3.fromQuat([], rotation)
  const entry = (row: number, column: number): number => matrix[column * 3 + row]
  const sign = parity(order)
  const cosine = Math.hypot(entry(i, i), entry(j, i))
  // In gimbal lock the first and third axes are one, so the first takes the whole turn.
  const isLocked = cosine < 1e-7
  const first = isLocked
    ? Math.atan2(-sign * entry(j, k), entry(j, j))
    : Math.atan2(sign * entry(k, j), entry(k, k))
  out[i] = first / RADIANS
  out[j] = Math.atan2(-sign * entry(k, i), cosine) / RADIANS
  out[k] = isLocked ? 0 : Math.atan2(sign * entry(j, i), entry(i, i)) / RADIANS
}
