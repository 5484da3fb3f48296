import { SinewError } from '../../../core/errors'
import { checkLimit } from '../../../core/limits'
import { causeOf, isLoadFailure } from '../../file-errors'
import type { ReadContext } from '../../model-data'
import { parseScript, type Statement } from './script'

/** A material, technique, pass or texture unit: its ancestors first, then its own block. Later lines win. */
export type Layers = Statement[]

const MAX_LAYERS = 64
const MAX_SCRIPTS = 1024
/** Later techniques, passes and texture units are not looked at. */
const MAX_SIBLINGS = 8

/** From `[abstract] kind [name] [: parent]`. Old scripts have names with spaces and no quotes. */
export function heading({ words }: Statement): { kind: string; name: string; parent: string } {
  const [kind, ...rest] = words[0] === 'abstract' ? words.slice(1) : words
  const colon = rest.includes(':') ? rest.indexOf(':') : rest.length
  return { kind, name: rest.slice(0, colon).join(' '), parent: rest.slice(colon + 1).join(' ') }
}

/** The scripts read so far, and the inheritance between their blocks. */
export class Library {
  /** Why the first guessed script that could not be fetched failed. It matters only if a material is not found. */
  failedGuess: string | undefined
  readonly #context: ReadContext
  readonly #tried = new Set<string>()
  readonly #blocks = new Map<string, { block: Statement; file: string }>()
  readonly #missing = new Set<string>()

  constructor(context: ReadContext) {
    this.#context = context
  }

  /** Reads a script and those that it imports. One that is `expected` gives a warning if it is missing. */
  async load(file: string, expected: boolean): Promise<void> {
    if (this.#tried.has(file) || this.#tried.size >= MAX_SCRIPTS) return
    this.#tried.add(file)
    const bytes = await this.#fetch(file, expected)
    if (!bytes) return
    const { statements, whole } = parseScript(new TextDecoder().decode(bytes))
    if (!whole)
      this.#context.warn(`The braces of "${file}" do not match, so its materials may be incomplete.`)
    for (const block of statements) {
      const { kind, name } = heading(block)
      const key = `${kind} ${name}`
      if (block.body && !this.#blocks.has(key)) this.#blocks.set(key, { block, file })
    }
    for (const { words } of statements) {
      if (words[0] === 'import' && words[2] === 'from' && words[3]) await this.load(words[3], true)
    }
  }

  /** Most names are guesses, and some hosts answer 403 for every file that they lack, so no failure is fatal. */
  async #fetch(file: string, expected: boolean): Promise<Uint8Array | undefined> {
    try {
      const bytes = await this.#context.resolve(file)
      if (!bytes && expected) this.#context.warn(`The material script "${file}" is missing.`)
      return bytes
    } catch (error) {
      if (!isLoadFailure(error)) throw error
      const warning = `The material script "${file}" cannot be read (${causeOf(error)}).`
      if (expected) this.#context.warn(warning)
      else this.failedGuess ??= warning
      return undefined
    }
  }

  has(material: string): boolean {
    return this.#blocks.has(`material ${material}`)
  }

  material(name: string): Layers | undefined {
    const found = this.#blocks.get(`material ${name}`)
    return found && this.#inherit(found.block)
  }

  /** The blocks of one kind inside. Each overrides its ancestors' block of the same name, or else position. */
  inside(layers: Layers, kind: string): Layers[] {
    const found: Layers[] = []
    const names: string[] = []
    for (const { body = [] } of layers) {
      const blocks = body.filter(({ words, body }) => body && words[0] === kind).slice(0, MAX_SIBLINGS)
      blocks.forEach((block, position) => {
        const { name } = heading(block)
        const at =
          name === '' || name === '*' ? position : names.includes(name) ? names.indexOf(name) : found.length
        names[at] ??= name
        found[at] = [...(found[at] ?? []), ...this.#inherit(block)]
        checkLimit(`The depth of inheritance of a ${kind}`, found[at].length, MAX_LAYERS)
      })
    }
    return found.slice(0, MAX_SIBLINGS)
  }

  #inherit(block: Statement): Layers {
    const layers = [block]
    for (;;) {
      const { kind, parent } = heading(layers[0])
      if (!parent) return layers
      const found = this.#blocks.get(`${kind} ${parent}`)
      if (!found) {
        const fix = 'List its script in the "ogre.materials" option'
        if (!this.#missing.has(parent))
          this.#context.warn(`The parent ${kind} "${parent}" is missing. ${fix}.`)
        this.#missing.add(parent)
        return layers
      }
      const label = `${kind} "${parent}" in "${found.file}"`
      if (layers.includes(found.block)) {
        throw new SinewError('corrupt-file', `The ${label} inherits from itself. Break the cycle of parents.`)
      }
      checkLimit(`The depth of inheritance of ${label}`, layers.unshift(found.block), MAX_LAYERS)
    }
  }
}
