import type { SinewError } from '../../../core/errors'
import { checkLimit, MAX_BONES, MAX_FILE_BYTES, MAX_NESTING } from '../../../core/limits'
import { endsEarly } from '../../file-errors'
import {
  corrupt,
  describe,
  TEMPLATES,
  type DataObject,
  type ObjectType,
  type Source,
  type Word,
} from './data-object'

/** An object costs far more memory than the few bytes that declare it. This allows 64 for each bone. */
const MAX_OBJECTS = 1_048_576
const LARGEST_FLOAT = 3.4e38

/** Collects what either encoding finds into one tree of data objects. */
export class TreeBuilder {
  readonly #source: Source
  readonly #types = new Map(TEMPLATES.map((type) => [type.toLowerCase(), type]))
  readonly #decoder = new TextDecoder()
  readonly #noNumbers = new Float64Array(0)
  /** The open objects, outermost first, and where the numbers of each begin. */
  readonly #open: { object: DataObject; start: number }[]
  #numbers = new Float64Array(1024)
  #length = 0
  #objects = 0
  #frames = 0

  constructor(source: Source) {
    this.#source = source
    this.#open = [{ object: this.#create('file', undefined, 0), start: 0 }]
  }

  get current(): DataObject {
    return this.#open[this.#open.length - 1].object
  }

  /** Begins an object. Returns false for a template that is not read, whose body the caller must skip. */
  open(template: Uint8Array, name: Uint8Array | undefined, offset: number): boolean {
    const type = this.#types.get(this.#decoder.decode(template).toLowerCase())
    if (!type) return false
    const file = this.#source.name
    if (type === 'Frame') {
      checkLimit(`The number of frames in "${file}"`, ++this.#frames, MAX_BONES)
      checkLimit(`The nesting of frames in "${file}"`, this.#open.length, MAX_NESTING)
    }
    // The deepest frame may still hold a mesh, its material list, a material and a texture name.
    checkLimit(`The nesting in "${file}"`, this.#open.length - 4, MAX_NESTING)
    this.#open.push({ object: this.#add(type, name, offset), start: this.#length })
    return true
  }

  /** Ends an object. A brace too many at the top level is let pass. */
  close(): void {
    if (this.#open.length === 1) return
    const { object, start } = this.#open[this.#open.length - 1]
    if (this.#length > start) object.numbers = this.#numbers.slice(start, this.#length)
    this.#length = start
    this.#open.pop()
  }

  reference(name: Uint8Array | undefined, offset: number): void {
    this.#add('reference', name, offset)
  }

  /** NaN and infinity, which exporters do write, count as 0. */
  number(value: number): void {
    if (this.#length === this.#numbers.length) {
      checkLimit(
        `The size in bytes of one object in "${this.#source.name}"`,
        this.#length * 8 + 8,
        MAX_FILE_BYTES,
      )
      const larger = new Float64Array(this.#length * 2)
      larger.set(this.#numbers)
      this.#numbers = larger
    }
    this.#numbers[this.#length++] = Math.abs(value) < LARGEST_FLOAT ? value : 0
  }

  string(bytes: Uint8Array): void {
    // No template that is read has a second string.
    if (!this.current.strings.length) this.current.strings.push(this.#word(bytes))
  }

  corrupt(cause: string, offset: number): SinewError {
    return corrupt(this.current, cause, offset)
  }

  truncated(end: number): SinewError {
    const inside = this.#open.length > 1 ? describe(this.current) : 'an object'
    return endsEarly(this.#source.name, `at ${this.#source.locate(end)}, inside ${inside}`)
  }

  finish(end: number): DataObject {
    if (this.#open.length > 1) throw this.truncated(end)
    return this.current
  }

  #add(type: ObjectType, name: Uint8Array | undefined, offset: number): DataObject {
    checkLimit(`The number of objects in "${this.#source.name}"`, ++this.#objects, MAX_OBJECTS)
    const object = this.#create(type, name, offset)
    this.current.children.push(object)
    return object
  }

  #create(type: ObjectType, name: Uint8Array | undefined, offset: number): DataObject {
    const numbers = this.#noNumbers
    return { type, name: this.#word(name), numbers, strings: [], children: [], source: this.#source, offset }
  }

  #word(bytes: Uint8Array | undefined): Word {
    // Some binary writers count a closing zero as part of the string.
    if (bytes?.at(-1) === 0) bytes = bytes.subarray(0, -1)
    const text = this.#decoder.decode(bytes)
    return { text, key: bytes && text.includes('\ufffd') ? `\ufffd${bytes.join()}` : text }
  }
}
