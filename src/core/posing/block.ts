import { heap } from '../../kernel/heap'
import { startKernel } from '../../kernel/kernel'
import { SinewError } from '../errors'

/** A stretch of the kernel's memory, zeroed at first. Its owner must free it. */
export class Block {
  readonly address: number
  readonly size: number
  #view: Float32Array | undefined = undefined
  #viewOf: Float32Array | undefined = undefined

  /** `size` counts 4-byte words. */
  constructor(size: number) {
    startKernel()
    this.size = Math.max(4, Math.ceil(size / 4) * 4)
    this.address = heap.claim(this.size)
    if (this.address < 0) {
      const cause = `The kernel's 2 GiB of memory can't hold ${this.size * 4} more bytes`
      throw new SinewError('limit-exceeded', `${cause}. Dispose of characters, or use a smaller crowd.`)
    }
  }

  /** A view of it, renewed when the memory has grown. Don't keep it. */
  get floats(): Float32Array {
    if (this.#viewOf !== heap.f32) {
      this.#viewOf = heap.f32
      this.#view = heap.f32.subarray(this.address, this.address + this.size)
    }
    return this.#view!
  }

  free(): void {
    heap.release(this.address, this.size)
  }
}
