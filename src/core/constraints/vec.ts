import type { Quat } from './quat'

/**
 * A vector for per-frame code. No method takes or returns a fraction, since V8 would box it; gl-matrix is no use
 * here for that reason, and because load-time code feeds it every kind of array.
 */
export class Vec {
  x = NaN
  y = NaN
  z = NaN
  /** The length that it had before the last {@link normalize}. */
  size = NaN

  read(numbers: ArrayLike<number>, at: number): this {
    this.x = numbers[at]
    this.y = numbers[at + 1]
    this.z = numbers[at + 2]
    return this
  }

  write(numbers: Float64Array | number[], at: number): void {
    numbers[at] = this.x
    numbers[at + 1] = this.y
    numbers[at + 2] = this.z
  }

  copy(v: Vec): this {
    this.x = v.x
    this.y = v.y
    this.z = v.z
    return this
  }

  add(v: Vec): this {
    this.x += v.x
    this.y += v.y
    this.z += v.z
    return this
  }

  /** Becomes the step from one point to another. */
  span(from: Vec, to: Vec): this {
    this.x = to.x - from.x
    this.y = to.y - from.y
    this.z = to.z - from.z
    return this
  }

  cross(a: Vec, b: Vec): this {
    const x = a.y * b.z - a.z * b.y
    const y = a.z * b.x - a.x * b.z
    this.z = a.x * b.y - a.y * b.x
    this.x = x
    this.y = y
    return this
  }

  /** A vector of no length stays as it is. */
  normalize(): this {
    this.size = Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z)
    const scale = this.size > 0 ? 1 / this.size : 0
    this.x *= scale
    this.y *= scale
    this.z *= scale
    return this
  }

  /** Loses its part along a unit axis. */
  flatten(axis: Vec): this {
    const along = this.x * axis.x + this.y * axis.y + this.z * axis.z
    this.x -= axis.x * along
    this.y -= axis.y * along
    this.z -= axis.z * along
    return this
  }

  /** Becomes some unit vector at right angles to a unit vector. */
  across(v: Vec): this {
    const upright = Math.abs(v.y) > 0.9
    this.x = upright ? 1 : 0
    this.y = upright ? 0 : 1
    this.z = 0
    return this.flatten(v).normalize()
  }

  /** Moves it, as a point, by a column-major 4x4 matrix. */
  transform(m: readonly number[]): this {
    const { x, y, z } = this
    this.x = m[0] * x + m[4] * y + m[8] * z + m[12]
    this.y = m[1] * x + m[5] * y + m[9] * z + m[13]
    this.z = m[2] * x + m[6] * y + m[10] * z + m[14]
    return this
  }

  rotate({ x, y, z, w }: Quat): this {
    const tx = 2 * (y * this.z - z * this.y)
    const ty = 2 * (z * this.x - x * this.z)
    const tz = 2 * (x * this.y - y * this.x)
    this.x += w * tx + y * tz - z * ty
    this.y += w * ty + z * tx - x * tz
    this.z += w * tz + x * ty - y * tx
    return this
  }
}
