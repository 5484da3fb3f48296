import { checkLimit, MAX_FILE_BYTES } from '../../core/limits'

/**
 * Counts bytes against the file size limit before they are allocated. Compression, palettes and shared
 * buffers each let a small file stand for a great deal of memory.
 */
export class Budget {
  #spent = 0
  readonly #what: string

  constructor(what: string) {
    this.#what = what
  }

  spend(bytes: number, place: string): void {
    this.#spent += bytes
    checkLimit(`${this.#what} in bytes, at ${place},`, this.#spent, MAX_FILE_BYTES)
  }
}
