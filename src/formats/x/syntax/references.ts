import { checkLimit } from '../../../core/limits'
import type { DataObject } from './data-object'

/** Points each `{ name }` at the object that it means, whether that comes before it or after. */
export class References {
  /** By type and name. Of two with both the same, the first counts. */
  readonly #named = new Map<string, DataObject>()
  /** How many numbers and objects each named object holds, at any depth. */
  readonly #sizes = new Map<DataObject, number>()
  readonly #repeatLimit: number
  #repeated = 0

  constructor(file: DataObject) {
    // A few bytes of reference have a whole object read again, so a small file could ask for endless work.
    this.#repeatLimit = 1_000_000 + 16 * this.#collect(file)
  }

  /** The object itself if it has one of `types`, or what it refers to. Earlier types are preferred. */
  follow(object: DataObject, ...types: DataObject['type'][]): DataObject | undefined {
    if (object.type !== 'reference') return types.includes(object.type) ? object : undefined
    return types.map((type) => this.#named.get(`${type} ${object.name.key}`)).find(Boolean)
  }

  /** The children of one type, in place or referred to. */
  all(parent: DataObject, type: DataObject['type']): DataObject[] {
    return parent.children.flatMap((child) => {
      const found = this.follow(child, type)
      if (found && found !== child) {
        this.#repeated += this.#sizes.get(found) ?? 0
        checkLimit(
          `The data that references repeat in "${parent.source.name}"`,
          this.#repeated,
          this.#repeatLimit,
        )
      }
      return found ?? []
    })
  }

  #collect(object: DataObject): number {
    const key = `${object.type} ${object.name.key}`
    if (object.name.key && !this.#named.has(key)) this.#named.set(key, object)
    let size = 1 + object.numbers.length
    for (const child of object.children) size += this.#collect(child)
    if (object.name.key) this.#sizes.set(object, size)
    return size
  }
}
