import { SinewError } from '../../core/errors'
import { heap } from '../../kernel/heap'
import { FloatTexture } from '../instancing/float-texture'
import { PLACE_TEXELS } from '../instancing/shading'

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
const WHITE = [1, 1, 1]
const BLACK = [0, 0, 0]

/** Numbers for each instance, in the user's array or else in one that grows by itself. */
class InstanceArray {
  array: Float32Array = new Float32Array(0)
  readonly #name: string
  readonly #blank: readonly number[]
  #isUsers = false

  constructor(name: string, blank: readonly number[]) {
    this.#name = name
    this.#blank = blank
  }

  /** Throws if {@link set} would leave too few numbers. */
  check(given: Float32Array | null | undefined, count: number): void {
    const array = given === undefined && this.#isUsers ? this.array : given
    const size = this.#blank.length
    if (!array || (ArrayBuffer.isView(array) && array.length >= count * size)) return
    const has = ArrayBuffer.isView(array) ? `has ${array.length} numbers` : 'is not a typed array'
    const fix = `Give a Float32Array of ${count * size}: ${size} for each of the ${count} instances`
    throw new SinewError('invalid-value', `A crowd's "${this.#name}" ${has}. ${fix}.`)
  }

  /** `null` goes back to an array of its own, and `undefined` keeps what there is. */
  set(given: Float32Array | null | undefined, count: number): void {
    if (given === null && this.#isUsers) this.array = new Float32Array(0)
    if (given !== undefined) this.#isUsers = given !== null
    if (given) this.array = given
    const { array } = this
    const size = this.#blank.length
    if (this.#isUsers || array.length >= count * size) return
    this.array = new Float32Array(Math.max(count, Math.ceil((array.length / size) * 1.5)) * size)
    this.array.set(array)
    for (let at = array.length; at < this.array.length; at += size) this.array.set(this.#blank, at)
  }
}

/** Where the instances stand and how they are tinted. */
export class InstanceAttributes {
  readonly matrices = new InstanceArray('matrices', IDENTITY)
  readonly colors = new InstanceArray('colors', WHITE)
  readonly emissives = new InstanceArray('emissives', BLACK)
  readonly texture = new FloatTexture()

  /** Copies a range of instances to the texture, and marks those that differ. */
  read(from: number, to: number): void {
    const { texture } = this
    const { f32 } = heap
    const matrices = this.matrices.array
    const colors = this.colors.array
    const emissives = this.emissives.array
    for (let i = from; i < to; i++) {
      let at = texture.address + i * PLACE_TEXELS * 4
      let changed = false
      for (let column = 0; column < 6; column++, at += column < 5 ? 3 : 4) {
        const source = column < 4 ? matrices : column === 4 ? colors : emissives
        const first = column < 4 ? i * 16 + column * 4 : i * 3
        if (
          f32[at] === source[first] &&
          f32[at + 1] === source[first + 1] &&
          f32[at + 2] === source[first + 2]
        )
          continue
        for (let c = 0; c < 3; c++) f32[at + c] = source[first + c]
        changed = true
      }
      if (changed) texture.touch(i * PLACE_TEXELS, PLACE_TEXELS)
    }
  }
}
