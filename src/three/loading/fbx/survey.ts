import { SinewError } from '../../../core/errors'
import { checkLimit, MAX_BONES, MAX_NESTING } from '../../../core/limits'
import { orderBones } from '../../../core/rig/bone-order'
import { damaged, endsEarly } from '../../../formats/file-errors'

/** A record's values. A list of numbers is read only for the records in {@link LISTS}. */
export type Values = (number | string | Float32Array | undefined)[]

/** The records whose lists of numbers the survey reads. */
export const LISTS = ['KeyValueFloat']

/** The loader adds a key for every half turn. A wheel at 3,000 turns a minute makes this many in 40 minutes. */
const MAX_HALF_TURNS = 250_000
const MAX_CURVE_ORDER = 100

/** Looks at each record of an FBX file for what would make three's loader hang, or fail without saying why. */
export class Survey {
  /** The paths of the file's images, by the bare file names that the loader asks for. */
  readonly imagePaths = new Map<string, string>()
  readonly #file: string
  readonly #sections = new Set<string>()
  readonly #models = new Map<unknown, string>()
  readonly #rotations = new Set<unknown>()
  readonly #halfTurns = new Map<unknown, number>()
  readonly #links: [child: unknown, parent: unknown][] = []
  #object: unknown

  constructor(file: string) {
    this.#file = file
  }

  visit(name: string, values: Values, depth: number): void {
    const [first, second, third] = values
    checkLimit(`The nesting of "${this.#file}"`, depth, MAX_NESTING)
    // The loader files records in plain objects by name, so this one would write to Object.prototype.
    if (name in Object.prototype) throw damaged(this.#file, `it has a record named "${name}"`)
    if (depth === 0) this.#sections.add(name)
    if (depth === 1) this.#object = first
    if (depth === 1 && name === 'Model') {
      this.#models.set(first, String(second).replace(/^Model::/, ''))
      checkLimit(`The number of nodes in "${this.#file}"`, this.#models.size, MAX_BONES)
    }
    if (name === 'FBXVersion' && Number(first) < 7000) {
      const way = 'Export it as FBX 2011 or later.'
      throw new SinewError('unsupported', `"${this.#file}" is FBX version ${String(first)}. ${way}`)
    }
    if (name === 'AnimationCurveNode' && /(^|::)R$/.test(String(second))) this.#rotations.add(first)
    if (name === 'C') this.#links.push([second, third])
    if (name === 'RelativeFilename') this.imagePaths.set(String(first).split('\\').pop()!, String(first))
    if (name === 'Order' && Number(first) > MAX_CURVE_ORDER)
      throw damaged(this.#file, `a curve has order ${String(first)}`)
    if (first instanceof Float32Array) {
      const angles = first.filter((angle) => !Number.isNaN(angle))
      const turned = angles.reduce((sum, angle, key) => sum + Math.abs(angle - (angles[key - 1] ?? angle)), 0)
      this.#halfTurns.set(this.#object, (this.#halfTurns.get(this.#object) ?? 0) + turned / 180)
    }
  }

  /** Call it after the last record. */
  finish(): void {
    const missing = ['Objects', 'Connections'].find((section) => !this.#sections.has(section))
    if (missing) throw endsEarly(this.#file, `without its ${missing} section`)
    const parents = new Map<unknown, unknown>()
    let halfTurns = 0
    for (const [child, parent] of this.#links) {
      if (this.#rotations.has(parent)) halfTurns += this.#halfTurns.get(child) ?? 0
      if (this.#models.has(child) && this.#models.has(parent)) parents.set(child, parent)
    }
    if (!(halfTurns <= MAX_HALF_TURNS))
      throw damaged(this.#file, `its rotation keys add up to ${halfTurns / 2} turns`)
    const indices = new Map(Array.from(this.#models.keys(), (id, index) => [id, index]))
    const order = Int32Array.from(this.#models.keys(), (id) => indices.get(parents.get(id)) ?? -1)
    orderBones(this.#file, [...this.#models.values()], order)
  }
}
