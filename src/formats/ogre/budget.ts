import { checkLimit, MAX_FILE_BYTES } from '../../core/limits'

const LEAST_BYTES = 32 * 1024 * 1024
const GROWTH = 256

/**
 * Counts what a mesh unpacks to. Poses are sparse in a file and dense in a model, and submeshes share vertices,
 * so a small file could ask for any amount of memory.
 */
export class Budget {
  readonly #what: string
  readonly #limit: number
  #spent = 0

  constructor(file: string, fileBytes: number) {
    this.#what = `The size in bytes of the unpacked poses and shared vertices of "${file}"`
    this.#limit = Math.min(MAX_FILE_BYTES, Math.max(LEAST_BYTES, fileBytes * GROWTH))
  }

  /** Call it before allocating. */
  spend(bytes: number): void {
    checkLimit(this.#what, (this.#spent += bytes), this.#limit)
  }
}
