import type { Shift } from './shift'

interface Vector {
  x: number
  y: number
  z: number
}

/** What root motion needs of a scene object. three's `Object3D` is one. */
export interface Placed {
  readonly position: Vector
  readonly quaternion: Vector & { w: number }
  readonly scale: Vector
  readonly parent: Placed | null
  rotateY(angle: number): unknown
}

/** Takes a move from an object's own space to its parent's. */
export function toParentSpace(
  move: Pick<Shift, keyof Vector | 'turn'>,
  { quaternion: q, scale }: Placed,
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
export function moveBy(object: Placed, shift: Shift): void {
  object.position.x += shift.x
  object.position.y += shift.y
  object.position.z += shift.z
  if (shift.turn !== 0) object.rotateY(shift.turn)
}
