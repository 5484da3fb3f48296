import { Box3, type Frustum } from 'three'
import { heap } from '../../kernel/heap'
import { DrawList } from '../instancing/draw-list'
import { CELLS, InstanceGrid } from './instance-grid'
import type { Instances } from './instances'
import { LastTest } from './seen-instances'

const box = /* @__PURE__ */ new Box3()

/** As `SeenInstances`, a cell of the grid at a time. While the same cells are seen, no instance is looked at. */
export class SeenCells extends DrawList {
  readonly grid: InstanceGrid
  readonly #instances: Instances
  readonly #lastTest = new LastTest()
  readonly #listed = new Uint8Array(CELLS)
  /** The cells whose instances the texture holds, in order. */
  readonly #written = new Int8Array(CELLS + 1)
  #cellCount = 0
  #gridVersion = -1

  constructor(instances: Instances) {
    super()
    this.#instances = instances
    this.grid = new InstanceGrid(instances)
  }

  override clear(count: number): void {
    super.clear(count)
    if (this.#gridVersion !== this.grid.version) this.#written[0] = -1
    this.#gridVersion = this.grid.version
    this.#listed.fill(0)
    this.#cellCount = 0
    this.#lastTest.forget()
  }

  /** Adds the cells in a frustum; or, with none, all. */
  add(frustum: Frustum | undefined): void {
    const { count, object, radius } = this.#instances
    const { starts, boxes } = this.grid
    if (this.length === count || (frustum && this.#lastTest.repeats(frustum, object.matrixWorld))) return
    for (let cell = 0; cell < CELLS; cell++) {
      if (this.#listed[cell] || starts[cell] === starts[cell + 1]) continue
      const isCulled = frustum !== undefined && radius < Infinity
      if (isCulled && !frustum.intersectsBox(box.copy(boxes[cell]).applyMatrix4(object.matrixWorld))) continue
      this.#listed[cell] = 1
      if (this.#written[this.#cellCount++] !== cell) this.#write(cell)
      this.length += starts[cell + 1] - starts[cell]
    }
  }

  #write(cell: number): void {
    const { texture, length } = this
    const { order, starts } = this.grid
    const { f32 } = heap
    const size = starts[cell + 1] - starts[cell]
    for (let i = 0; i < size; i++) f32[texture.address + length + i] = order[starts[cell] + i]
    texture.touch(length >> 2, ((length + size - 1) >> 2) - (length >> 2) + 1)
    this.#written[this.#cellCount - 1] = cell
    this.#written[this.#cellCount] = -1
    this.#instances.version++
  }
}
