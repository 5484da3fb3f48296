import { heap } from '../heap'

/**
 * A vector that reads and writes the kernel's memory. Matrices are addresses. No method takes or returns a
 * fraction, since V8 would box it.
 */
export class Vector {
  x = NaN
  y = NaN
  z = NaN
  /** The length that {@link measure} found, and that {@link resize} gives it. */
  size = NaN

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

  /** `sign` is 1 or -1. */
  add(v: Vector, sign = 1): this {
    this.x += v.x * sign
    this.y += v.y * sign
    this.z += v.z * sign
    return this
  }

  /** Multiplies it by the number at an address. */
  scale(at: number): this {
    const by = heap.f32[at]
    this.x *= by
    this.y *= by
    this.z *= by
    return this
  }

  measure(): this {
    this.size = Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z)
    return this
  }

  resize(): this {
    const by = this.size / Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z)
    this.x *= by
    this.y *= by
    this.z *= by
    return this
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
    this.x = (rowX.x * x + rowX.y * y + rowX.z * z) / rowX.size
    this.y = (rowY.x * x + rowY.y * y + rowY.z * z) / rowX.size
    this.z = (rowZ.x * x + rowZ.y * y + rowZ.z * z) / rowX.size
    return this
  }

  pointInto(matrix: number): this {
    return this.add(origin.read(matrix + 12), -1).vectorInto(matrix)
  }

  /** As a normal, it goes by the inverse's transpose, and comes out at unit length. */
  normalFrom(matrix: number): this {
    invert(matrix)
    const { x, y, z } = this
    this.x = rowX.x * x + rowY.x * y + rowZ.x * z
    this.y = rowX.y * x + rowY.y * y + rowZ.y * z
    this.z = rowX.z * x + rowY.z * y + rowZ.z * z
    this.size = rowX.size < 0 ? -1 : 1
    return this.resize()
  }
}

const origin = /* @__PURE__ */ new Vector()
const columnX = /* @__PURE__ */ new Vector()
const columnY = /* @__PURE__ */ new Vector()
const columnZ = /* @__PURE__ */ new Vector()
const rowX = /* @__PURE__ */ new Vector()
const rowY = /* @__PURE__ */ new Vector()
const rowZ = /* @__PURE__ */ new Vector()

/** Leaves the inverse of a matrix's first three columns in the rows, times the determinant, which is `rowX.size`. */
function invert(matrix: number): void {
  rowX.cross(columnY.read(matrix + 4), columnZ.read(matrix + 8))
  rowY.cross(columnZ, columnX.read(matrix))
  rowZ.cross(columnX, columnY)
  rowX.size = rowX.x * columnX.x + rowX.y * columnX.y + rowX.z * columnX.z
}
