import { Quat } from '../constraints/quat'
import { Vec } from '../constraints/vec'

/** A position and a rotation. */
export const PLACE = 7

/** Where a character stands in the world, and how it is turned. */
export class Place {
  readonly position = new Vec()
  readonly rotation = new Quat()

  read(numbers: Float64Array, at: number): this {
    this.position.read(numbers, at)
    this.rotation.read(numbers, at + 3)
    return this
  }

  write(numbers: Float64Array, at: number): void {
    this.position.write(numbers, at)
    this.rotation.write(numbers, at + 3)
  }

  /** Takes a matrix apart. A mirror goes into the scale along x. Returns false if it is flat or not finite. */
  decompose(m: readonly number[], scale: Vec): boolean {
    const volume =
      m[0] * (m[5] * m[10] - m[6] * m[9]) +
      m[1] * (m[6] * m[8] - m[4] * m[10]) +
      m[2] * (m[4] * m[9] - m[5] * m[8])
    if (volume === 0 || !(Math.abs(volume + m[12] + m[13] + m[14]) < Infinity)) return false
    this.position.read(m, 12)
    scale.x = Math.sqrt(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]) * Math.sign(volume)
    scale.y = Math.sqrt(m[4] * m[4] + m[5] * m[5] + m[6] * m[6])
    scale.z = Math.sqrt(m[8] * m[8] + m[9] * m[9] + m[10] * m[10])
    const x = 1 / scale.x
    const y = 1 / scale.y
    const z = 1 / scale.z
    const xx = m[0] * x
    const yy = m[5] * y
    const zz = m[10] * z
    // Each row of products is the quaternion times one of its own parts. The largest part is the safest.
    const largest = Math.max(xx + yy + zz, xx, yy, zz)
    const row = largest === xx + yy + zz ? 3 : largest === xx ? 0 : largest === yy ? 1 : 2
    const xy = m[1] * x + m[4] * y
    const xz = m[2] * x + m[8] * z
    const yz = m[6] * y + m[9] * z
    const wx = m[6] * y - m[9] * z
    const wy = m[8] * z - m[2] * x
    const wz = m[1] * x - m[4] * y
    const q = this.rotation
    q.x = row === 3 ? wx : row === 0 ? 1 + xx - yy - zz : row === 1 ? xy : xz
    q.y = row === 3 ? wy : row === 0 ? xy : row === 1 ? 1 - xx + yy - zz : yz
    q.z = row === 3 ? wz : row === 0 ? xz : row === 1 ? yz : 1 - xx - yy + zz
    q.w = row === 3 ? 1 + xx + yy + zz : row === 0 ? wx : row === 1 ? wy : wz
    q.normalize()
    return true
  }

  /** Moves a part of the way to another place, turning the short way round. */
  approach({ position: to, rotation: goal }: Place, { fraction }: { readonly fraction: number }): void {
    const { position, rotation: q } = this
    position.x += (to.x - position.x) * fraction
    position.y += (to.y - position.y) * fraction
    position.z += (to.z - position.z) * fraction
    const share = q.x * goal.x + q.y * goal.y + q.z * goal.z + q.w * goal.w < 0 ? -fraction : fraction
    q.x = q.x * (1 - fraction) + goal.x * share
    q.y = q.y * (1 - fraction) + goal.y * share
    q.z = q.z * (1 - fraction) + goal.z * share
    q.w = q.w * (1 - fraction) + goal.w * share
    q.normalize()
  }
}
