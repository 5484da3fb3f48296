import { heap } from '../heap'

/** A vector that reads and writes the kernel's memory. Matrices are addresses. */
export class Vector {
  x = NaN
  y = NaN
  z = NaN

  read(at: number): this {
    const { f32 } = heap
    this.x = f32[at]
    this.y = f32[at + 1]
    this.z = f32[at + 2]
    return this
  }

  write(at: number): void {
    const { f32 } = heap
    f32[at] = this.x
    f32[at + 1] = this.y
    f32[at + 2] = this.z
  }

  copy(v: Vector): this {
    this.x = v.x
    this.y = v.y
    this.z = v.z
    return this
  }

  add(v: Vector, times = 1): this {
    this.x += v.x * times
    this.y += v.y * times
    this.z += v.z * times
    return this
  }

  scale(by: number): this {
    this.x *= by
    this.y *= by
    this.z *= by
    return this
  }

  dot(v: Vector): number {
    return this.x * v.x + this.y * v.y + this.z * v.z
  }

  get length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z)
  }

  cross(a: Vector, b: Vector): this {
    this.x = a.y * b.z - a.z * b.y
    this.y = a.z * b.x - a.x * b.z
    this.z = a.x * b.y - a.y * b.x
    return this
  }

  vectorFrom(matrix: number): this {
    const { f32 } = heap
    const { x, y, z } = this
    this.x = f32[matrix] * x + f32[matrix + 4] * y + f32[matrix + 8] * z
    this.y = f32[matrix + 1] * x + f32[matrix + 5] * y + f32[matrix + 9] * z
    this.z = f32[matrix + 2] * x + f32[matrix + 6] * y + f32[matrix + 10] * z
    return this
  }

  pointFrom(matrix: number): this {
    return this.vectorFrom(matrix).add(origin.read(matrix + 12))
  }

  vectorInto(matrix: number): this {
    invert(matrix)
    const { x, y, z } = this
    this.x = rows[0].x * x + rows[0].y * y + rows[0].z * z
    this.y = rows[1].x * x + rows[1].y * y + rows[1].z * z
    this.z = rows[2].x * x + rows[2].y * y + rows[2].z * z
    return this
  }

  pointInto(matrix: number): this {
    return this.add(origin.read(matrix + 12), -1).vectorInto(matrix)
  }

  /** As a normal, it goes by the inverse's transpose. */
  normalFrom(matrix: number): this {
    invert(matrix)
    const { x, y, z } = this
    this.copy(rows[0]).scale(x).add(rows[1], y).add(rows[2], z)
    return this.scale(1 / this.length)
  }
}

const origin = /* @__PURE__ */ new Vector()
const columns = /* @__PURE__ */ Array.from({ length: 3 }, () => new Vector())
const rows = /* @__PURE__ */ Array.from({ length: 3 }, () => new Vector())

/** Leaves the inverse of a matrix's first three columns in `rows`. */
function invert(matrix: number): void {
  for (let i = 0; i < 3; i++) columns[i].read(matrix + 4 * i)
  for (let i = 0; i < 3; i++) rows[i].cross(columns[(i + 1) % 3], columns[(i + 2) % 3])
  const reciprocal = 1 / rows[0].dot(columns[0])
  for (let i = 0; i < 3; i++) rows[i].scale(reciprocal)
}
