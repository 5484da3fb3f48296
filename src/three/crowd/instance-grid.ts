import { Box3, Vector3 } from 'three'
import type { Instances } from './instances'

const SIDE = 8
export const CELLS = SIDE * SIDE

const point = /* @__PURE__ */ new Vector3()
const size = /* @__PURE__ */ new Vector3()
const bounds = /* @__PURE__ */ new Box3()

/** Sorts a crowd's instances into a fixed number of cells by where they stand, so that a cell is culled as one. */
export class InstanceGrid {
  /** The instances, cell by cell. */
  order = new Float32Array(0)
  /** Where in `order` each cell begins, and where the last one ends. */
  readonly starts = new Int32Array(CELLS + 1)
  /** Around each cell's instances in any pose, in the crowd's space. */
  readonly boxes = Array.from({ length: CELLS }, () => new Box3())
  /** Counts the times that it was sorted. */
  version = 0
  readonly #instances: Instances
  #cells = new Uint8Array(0)
  #moves = 0

  constructor(instances: Instances) {
    this.#instances = instances
  }

  sort(): void {
    const { count } = this.#instances
    const { starts, boxes } = this
    if (this.order.length < count) {
      this.order = new Float32Array(Math.ceil(count * 1.5))
      this.#cells = new Uint8Array(this.order.length)
    }
    this.#findCells()
    starts.fill(0)
    for (let cell = 0; cell < CELLS; cell++) boxes[cell].makeEmpty()
    for (let i = 0; i < count; i++) starts[this.#cells[i]]++
    for (let cell = 1; cell <= CELLS; cell++) starts[cell] += starts[cell - 1]
    for (let i = count - 1; i >= 0; i--) {
      this.order[--starts[this.#cells[i]]] = i
      this.#enclose(i)
    }
    this.#moves = 0
    this.version++
  }

  /** An instance may have moved. Its cell's box grows to hold it, until enough have moved to pay for a new sort. */
  follow(instance: number): void {
    if (this.#enclose(instance) && ++this.#moves > this.#instances.count / SIDE) this.sort()
  }

  /** Returns whether the box had to grow. */
  #enclose(instance: number): boolean {
    const box = this.boxes[this.#cells[instance]]
    const { center, radius } = this.#instances.sphereOf(instance)
    bounds.min.copy(center).subScalar(radius)
    bounds.max.copy(center).addScalar(radius)
    // One that stands nowhere is not drawn, and must not take its neighbours along.
    if (!Number.isFinite(center.x + center.y + center.z + radius) || box.containsBox(bounds)) return false
    box.union(bounds)
    return true
  }

  /** The grid lies across the two longest sides of the crowd. */
  #findCells(): void {
    const { count, attributes } = this.#instances
    const matrices = attributes.matrices.array
    bounds.makeEmpty()
    for (let i = 0; i < count; i++)
      if (point.fromArray(matrices, i * 16 + 12).lengthSq() < Infinity) bounds.expandByPoint(point)
    bounds.getSize(size)
    const shortest = size.y <= Math.min(size.x, size.z) ? 1 : size.x < size.z ? 0 : 2
    for (let i = 0; i < count; i++) {
      point
        .fromArray(matrices, i * 16 + 12)
        .sub(bounds.min)
        .divide(size)
        .multiplyScalar(SIDE)
      const column = Math.min(SIDE - 1, point.getComponent((shortest + 1) % 3) | 0)
      const row = Math.min(SIDE - 1, point.getComponent((shortest + 2) % 3) | 0)
      this.#cells[i] = Math.max(0, row) * SIDE + Math.max(0, column)
    }
  }
}
