import { checkLimit, MAX_FILE_BYTES } from '../core/limits'

/**
 * Counts bytes against a limit before they are allocated. Compression, palettes, sparse poses and shared
 * buffers each let a small file stand for a great deal of memory.
 */
export class Budget {
  readonly #what: string
  readonly #limit: number
  #spent = 0

  /** `what` reads as "<what> is 20000". */
  constructor(what: string, limit = MAX_FILE_BYTES) {
    this.#what = what
    this.#limit = Math.min(limit, MAX_FILE_BYTES)
  }

  spend(bytes: number, place?: string): void {
    this.#spent += bytes
    checkLimit(place ? `${this.#what}, at ${place},` : this.#what, this.#spent, this.#limit)
  }
}
