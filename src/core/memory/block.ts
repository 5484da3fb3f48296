import { heap } from '../../kernel/heap'
import { startKernel } from '../../kernel/kernel'
import { SinewError } from '../errors'

let holds = 0
const waiting: Block[] = []

/**
 * Keeps freed blocks out of use until the matching {@link releaseBlocks}. It goes round whatever calls the program
 * with addresses in hand, since a callback may dispose of one character and spawn another.
 */
export function holdBlocks(): void {
  holds++
}

export function releaseBlocks(): void {
  if (--holds === 0) while (waiting.length > 0) waiting.pop()!.free()
}

/** A stretch of the kernel's memory, zeroed at first. Its owner must free it. */
export class Block {
  readonly address: number
  readonly size: number
  #view: Float32Array | undefined = undefined
  #viewOf: Float32Array | undefined = undefined
  #isFree = false

  /** `size` counts 4-byte words. */
  constructor(size: number) {
    startKernel()
    this.size = Math.max(4, Math.ceil(size / 4) * 4)
    this.address = heap.claim(this.size)
    if (this.address < 0) {
      const cause = `The kernel's memory, of 2 GiB at most, can't grow by ${this.size * 4} bytes`
      throw new SinewError('limit-exceeded', `${cause}. Dispose of characters, or use a smaller crowd.`)
    }
  }

  /** A view of it, renewed when the memory has grown. Don't keep it. */
  get floats(): Float32Array {
    if (this.#isFree) return new Float32Array(this.size)
    if (this.#viewOf !== heap.f32) {
      this.#viewOf = heap.f32
      this.#view = heap.f32.subarray(this.address, this.address + this.size)
    }
    return this.#view!
  }

  /** A view that is asked for afterwards is all zeros, since the memory will be another's. */
  free(): void {
    this.#isFree = true
    if (holds > 0) waiting.push(this)
    else heap.release(this.address, this.size)
  }
}
