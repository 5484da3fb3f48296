import { Frustum, Vector4, type Matrix4 } from 'three'
import { heap } from '../../kernel/heap'
import { DrawList } from '../instancing/draw-list'
import { CELLS, InstanceGrid } from './instance-grid'
import type { Instances } from './instances'
import { LastTest } from './seen-instances'

const local = /* @__PURE__ */ new Frustum()
const plane = /* @__PURE__ */ new Vector4()

/** A frustum in an object's space, where boxes can be tested as they are. Its planes are not normalised. */
function toLocal({ planes }: Frustum, { elements }: Matrix4): Frustum {
  for (let i = 0; i < 6; i++) {
    const { normal, constant } = planes[i]
    const { x, y, z } = normal
    for (let column = 0, at = 0; column < 4; column++, at += 4)
      plane.setComponent(column, x * elements[at] + y * elements[at + 1] + z * elements[at + 2])
    local.planes[i].setComponents(plane.x, plane.y, plane.z, plane.w + constant)
  }
  return local
}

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
    // An array camera's frustums have no planes of their own.
    const view = frustum?.planes && radius < Infinity ? toLocal(frustum, object.matrixWorld) : undefined
    for (let cell = 0; cell < CELLS; cell++) {
      if (this.#listed[cell] || starts[cell] === starts[cell + 1]) continue
      if (view && !view.intersectsBox(boxes[cell])) continue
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
