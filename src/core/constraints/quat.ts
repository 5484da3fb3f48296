import { Vec } from './vec'

const first = /* @__PURE__ */ new Vec()
const second = /* @__PURE__ */ new Vec()

/** A quaternion for per-frame code, on the same terms as {@link Vec}. */
export class Quat {
  x = NaN
  y = NaN
  z = NaN
  w = NaN

  read(numbers: Float64Array, at: number): this {
    this.x = numbers[at]
    this.y = numbers[at + 1]
    this.z = numbers[at + 2]
    this.w = numbers[at + 3]
    return this
  }

  write(numbers: Float64Array, at: number): void {
    numbers[at] = this.x
    numbers[at + 1] = this.y
    numbers[at + 2] = this.z
    numbers[at + 3] = this.w
  }

  clear(): this {
    this.x = this.y = this.z = 0
    this.w = 1
    return this
  }

  invert(): this {
    this.x = -this.x
    this.y = -this.y
    this.z = -this.z
    return this
  }

  /** One of no length becomes no turn. */
  normalize(): this {
    const squared = this.x * this.x + this.y * this.y + this.z * this.z + this.w * this.w
    if (!(squared > 0 && squared < Infinity)) return this.clear()
    const scale = 1 / Math.sqrt(squared)
    this.x *= scale
    this.y *= scale
    this.z *= scale
    this.w *= scale
    return this
  }

  /** Becomes `b`, then `a`. Either may be this one. */
  multiply(a: Quat, b: Quat): this {
    const x = a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y
    const y = a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z
    const z = a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x
    this.w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z
    this.x = x
    this.y = y
    this.z = z
    return this
  }

  /** Becomes a turn about a unit axis, by the axis's `size` in radians. */
  around(axis: Vec): this {
    const sin = Math.sin(axis.size / 2)
    this.x = axis.x * sin
    this.y = axis.y * sin
    this.z = axis.z * sin
    this.w = Math.cos(axis.size / 2)
    return this
  }

  /** Becomes the least turn from one direction to another, or none if either has no length. */
  between(a: Vec, b: Vec): this {
    const lengths = Math.sqrt((a.x * a.x + a.y * a.y + a.z * a.z) * (b.x * b.x + b.y * b.y + b.z * b.z))
    this.x = a.y * b.z - a.z * b.y
    this.y = a.z * b.x - a.x * b.z
    this.z = a.x * b.y - a.y * b.x
    this.w = lengths + a.x * b.x + a.y * b.y + a.z * b.z
    return this.w < 1e-12 * lengths
      ? this.#reverse(second.across(first.copy(a).normalize()))
      : this.normalize()
  }

  /** Becomes the turn about a unit axis that takes `a` nearest to `b`, or none if either lies along the axis. */
  about(axis: Vec, a: Vec, b: Vec): this {
    const { x, y, z } = first.cross(axis, a)
    second.cross(axis, b)
    const lengths = Math.sqrt((x * x + y * y + z * z) * (second.x ** 2 + second.y ** 2 + second.z ** 2))
    const most = (a.x * a.x + a.y * a.y + a.z * a.z) * (b.x * b.x + b.y * b.y + b.z * b.z)
    if (!(lengths * lengths > 1e-10 * most)) return this.clear()
    const sin = -(
      second.x * (y * axis.z - z * axis.y) +
      second.y * (z * axis.x - x * axis.z) +
      second.z * (x * axis.y - y * axis.x)
    )
    this.x = axis.x * sin
    this.y = axis.y * sin
    this.z = axis.z * sin
    this.w = lengths + x * second.x + y * second.y + z * second.z
    return this.w < 1e-12 * lengths ? this.#reverse(axis) : this.normalize()
  }

  /** Keeps a part of its angle, the short way round. */
  scale({ weight }: { readonly weight: number }): this {
    const sin = Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z)
    if (sin === 0 || weight === 1) return this
    const half = Math.atan2(sin, Math.abs(this.w)) * weight
    const scale = Math.sin(this.w < 0 ? -half : half) / sin
    this.x *= scale
    this.y *= scale
    this.z *= scale
    this.w = Math.cos(half)
    return this
  }

  #reverse(axis: Vec): this {
    this.x = axis.x
    this.y = axis.y
    this.z = axis.z
    this.w = 0
    return this
  }
}
