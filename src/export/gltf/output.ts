import { Document, type Accessor, type GLTF, type TypedArray } from '@gltf-transform/core'
import { warn } from '../../core/logger'
import { remember } from '../../core/remember'
import { listNames } from '../../core/unknown-name'

/** The glTF document that is being made, and a list of what it has no place for. */
export class Output {
  readonly document = new Document()
  readonly #omissions = new Map<string, Set<string>>()

  accessor(type: GLTF.AccessorType, array: TypedArray): Accessor {
    // A file with no data must have no buffer.
    const buffer = this.document.getRoot().listBuffers()[0] ?? this.document.createBuffer()
    return this.document.createAccessor().setType(type).setArray(array).setBuffer(buffer)
  }

  /** `what` follows "The export of hero.fbx", and the names that share it follow that. */
  omit(what: string, name?: string): void {
    const names = remember(this.#omissions, what, () => new Set<string>())
    if (name !== undefined) names.add(`"${name}"`)
  }

  /** Gives one warning for each kind of omission. */
  report(model: string): void {
    for (const [what, names] of this.#omissions)
      warn(`The export of "${model}" ${what}${names.size > 0 ? `: ${listNames([...names])}` : ''}.`)
  }
}
