import type { Slot } from '../../core/blending/slot'
import type { Value } from '../../core/blending/value'

/**
 * Adds to a value after its tracks, which go on seeing it without the addition. So what is added may be worked out at
 * any point of the frame, even from the pose.
 */
export class Overlay implements Value {
  readonly size: number
  readonly kind: Value['kind']
  /** Whether it differs between the instances of a crowd. */
  readonly isPosed: boolean
  readonly added: Float64Array
  /** Whether `added` has anything in it, and whether it had at the last {@link write}. */
  isActive = false
  #wasActive = false
  readonly #value: Value
  readonly #base: Float64Array
  readonly #written: Float64Array
  readonly #found: Float64Array

  /** Takes the place of the slot's value. */
  constructor(slot: Slot) {
    const { value } = slot
    this.size = value.size
    this.kind = value.kind
    this.isPosed = slot.isPosed
    this.added = new Float64Array(value.size)
    this.#value = value
    this.#base = new Float64Array(value.size)
    this.#written = new Float64Array(value.size).fill(NaN)
    this.#found = new Float64Array(value.size)
    Object.assign(slot, { value: this })
  }

  get(out: Float64Array): void {
    this.#readBase()
    for (let c = 0; c < this.size; c++) out[c] = this.#base[c]
  }

  set(value: Float64Array): void {
    for (let c = 0; c < this.size; c++) this.#base[c] = value[c]
    this.#writeSum()
  }

  clear(): void {
    if (this.isActive) this.added.fill(0)
    this.isActive = false
  }

  write(): void {
    if (!this.isActive && !this.#wasActive) return
    this.#wasActive = this.isActive
    this.#readBase()
    this.#writeSum()
  }

  /** Whatever differs from the last write was set by the program. */
  #readBase(): void {
    const found = this.#found
    this.#value.get(found)
    for (let c = 0; c < this.size; c++)
      if (found[c] !== this.#written[c]) this.#base[c] = this.#written[c] = found[c]
  }

  #writeSum(): void {
    for (let c = 0; c < this.size; c++) this.#written[c] = this.#base[c] + this.added[c]
    this.#value.set(this.#written)
  }
}
