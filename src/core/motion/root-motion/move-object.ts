import type { Shift } from './shift'

interface Vector {
  x: number
  y: number
  z: number
}

/** What root motion needs of a scene object. three's `Object3D` is one. */
export interface Movable {
  readonly position: Vector
  readonly quaternion: Vector & { w: number }
  readonly scale: Vector
  readonly parent: Movable | null
  rotateY(angle: number): unknown
}

/** Takes a move from an object's own space to its parent's. */
export function toParentSpace(
  move: Pick<Shift, keyof Vector | 'turn'>,
  { quaternion: q, scale }: Movable,
): void {
  const x = move.x * scale.x
  const y = move.y * scale.y
  const z = move.z * scale.z
  const tx = 2 * (q.y * z - q.z * y)
  const ty = 2 * (q.z * x - q.x * z)
  const tz = 2 * (q.x * y - q.y * x)
  move.x = x + q.w * tx + q.y * tz - q.z * ty
  move.y = y + q.w * ty + q.z * tx - q.x * tz
  move.z = z + q.w * tz + q.x * ty - q.y * tx
  // A mirrored character turns the other way.
  if (scale.x * scale.z < 0) move.turn = -move.turn
}

/** Moves and turns an object by a shift in its parent's space. */
export function moveBy(object: Movable, shift: Shift): void {
  object.position.x += shift.x
  object.position.y += shift.y
  object.position.z += shift.z
  if (shift.turn !== 0) object.rotateY(shift.turn)
}

/**
 * Takes a shift from an instance's own space to its parent's; and, given `remainders`, moves and turns its matrix.
 * Those keep what 32 bits round off each small step, which far from the origin would add up to metres.
 */
export function moveMatrix(
  matrices: Float32Array,
  instance: number,
  shift: Shift,
  remainders?: Float64Array,
): void {
  const { x, y, z, turn } = shift
  const at = 16 * instance
  shift.x = matrices[at] * x + matrices[at + 4] * y + matrices[at + 8] * z
  shift.y = matrices[at + 1] * x + matrices[at + 5] * y + matrices[at + 9] * z
  shift.z = matrices[at + 2] * x + matrices[at + 6] * y + matrices[at + 10] * z
  if (!remainders) return
  remainders[3 * instance] += shift.x
  remainders[3 * instance + 1] += shift.y
  remainders[3 * instance + 2] += shift.z
  for (let c = 0; c < 3; c++) {
    const exact = matrices[at + 12 + c] + remainders[3 * instance + c]
    matrices[at + 12 + c] = exact
    remainders[3 * instance + c] = exact - matrices[at + 12 + c] || 0
  }
  if (turn === 0) return
  // The x and z axes turn, and each keeps its own scale.
  const squaredX = matrices[at] ** 2 + matrices[at + 1] ** 2 + matrices[at + 2] ** 2
  const squaredZ = matrices[at + 8] ** 2 + matrices[at + 9] ** 2 + matrices[at + 10] ** 2
  const ratio = Math.sqrt(squaredX / squaredZ)
  const cos = Math.cos(turn)
  const sin = Math.sin(turn)
  for (let c = at; c < at + 3 && ratio > 0 && ratio < Infinity; c++) {
    const across = matrices[c]
    matrices[c] = cos * across - sin * ratio * matrices[c + 8]
    matrices[c + 8] = cos * matrices[c + 8] + (sin / ratio) * across
  }
}
