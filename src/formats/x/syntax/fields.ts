import { corrupt, type DataObject } from './data-object'

/** Reads an object's numbers in order. Counts are checked against what follows before anything is allocated. */
export class Fields {
  readonly #object: DataObject
  #at = 0

  constructor(object: DataObject) {
    this.#object = object
  }

  get remaining(): number {
    return this.#object.numbers.length - this.#at
  }

  /** `what` is a plural or a noun with its article: "vertices", "the key type". */
  number(what: string): number {
    if (!this.remaining) throw corrupt(this.#object, `its numbers end before ${what}`)
    return this.#object.numbers[this.#at++]
  }

  /** A view of the next `length` numbers. */
  list(length: number, what: string): Float64Array {
    if (length > this.remaining) {
      throw corrupt(this.#object, `${length} numbers are needed for ${what}, but ${this.remaining} follow`)
    }
    return this.#object.numbers.subarray(this.#at, (this.#at += length))
  }

  /** The count of a list whose items take at least `width` numbers each. */
  count(what: string, width: number): number {
    const count = this.number(what)
    if (Number.isInteger(count) && count >= 0 && count * width <= this.remaining) return count
    throw corrupt(this.#object, `it counts ${count} ${what}, and ${this.remaining} numbers follow`)
  }

  /** A count, and that many items of `width` numbers. */
  counted(what: string, width: number): Float64Array {
    return this.list(this.count(what, width) * width, what)
  }

  /** An index into a list of `length`, whose name is `what`. */
  index(what: string, length: number): number {
    const index = this.number(what)
    if (Number.isInteger(index) && index >= 0 && index < length) return index
    throw corrupt(this.#object, `index ${index} is not one of the ${length} ${what}`)
  }

  /** Numbers left over mean that those before them were read out of step. */
  end(): void {
    if (!this.remaining) return
    const likely = 'a count is wrong, or decimals are written with commas'
    throw corrupt(this.#object, `${this.remaining} numbers are left over, so ${likely}`)
  }
}
