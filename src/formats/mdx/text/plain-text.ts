import type { SinewError } from '../../../core/errors'
import { excerpt } from '../../file-errors'
import { damagedIn } from '../source'
import { isNumber, type Statement } from './statements'

const OUTERMOST = 'Version Sequences GlobalSequences Textures Materials Geoset GeosetAnim Helper PivotPoints'
const NODE_PARTS = 'Parent Translation Rotation Scaling Visibility DontInherit Billboarded'

/** The statements in use inside each block. war3-model gives up at many of the others. */
const PARTS = /* @__PURE__ */ new Map(
  /* @__PURE__ */ Object.entries({
    Version: 'FormatVersion',
    Sequences: 'Anim',
    Anim: 'Interval',
    GlobalSequences: 'Duration',
    Textures: 'Bitmap',
    Bitmap: 'Image ReplaceableId WrapWidth WrapHeight',
    Materials: 'Material',
    Material: 'Layer PriorityPlane Shader',
    Layer: 'FilterMode Unshaded TwoSided NoDepthTest NoDepthSet TextureID Alpha CoordId TVertexAnimId',
    Geoset: 'Vertices Normals TVertices VertexGroup Faces Groups MaterialID LevelOfDetail Name SkinWeights',
    GeosetAnim: 'Alpha Color GeosetId',
    Helper: `${NODE_PARTS} BillboardedLockX BillboardedLockY BillboardedLockZ`,
  }).map(([block, parts]) => [block, parts.split(' ')]),
)

/** How many numbers make one value. */
const LISTS: Record<string, number> = { Vertices: 3, Normals: 3, TVertices: 2, PivotPoints: 3 }
const TRACKS: Record<string, number> = {
  Translation: 3,
  Rotation: 4,
  Scaling: 3,
  Color: 3,
  Alpha: 1,
  Visibility: 1,
  TextureID: 1,
}
const NUMBERS = 'FormatVersion Duration ReplaceableId PriorityPlane CoordId MaterialID GeosetId Parent'
const INTERPOLATIONS = ['DontInterp', 'Linear', 'Hermite', 'Bezier']

/** Writes checked statements in the one spelling that war3-model reads, each on the line that it came from. */
export class PlainText {
  readonly #parts: string[] = []
  readonly #file: string
  readonly #fileLength: number
  #line = 1

  constructor(file: string, fileLength: number) {
    this.#file = file
    this.#fileLength = fileLength
  }

  /** war3-model stops in silence unless the text begins with a keyword, so an empty block leads. */
  toString(): string {
    return `Version {}${this.#parts.join('')}`
  }

  /** Writes an outermost statement, if it is one that is used. */
  add(statement: Statement): void {
    if (OUTERMOST.split(' ').includes(statement.words[0])) this.#write(statement)
  }

  /** Every number in a statement's block, at any depth. */
  numbers({ block = [] }: Statement, found: string[] = []): string[] {
    for (const inner of block) {
      if (inner.block) this.numbers(inner, found)
      else for (const word of inner.words) found.push(this.number(inner, word))
    }
    return found
  }

  number(statement: Statement, word = ''): string {
    if (isNumber(word)) return word
    throw this.#refuse(statement, `${excerpt(word, 80)} stands where a number should`)
  }

  #refuse({ line }: Statement, cause: string): SinewError {
    return damagedIn(this.#file, `line ${line}`, cause)
  }

  #put({ line }: Statement, text: string): void {
    this.#parts.push('\n'.repeat(line - this.#line) + text)
    this.#line = line
  }

  #write(statement: Statement): void {
    const { words, block } = statement
    const still = words[0] === 'static'
    const [keyword, first] = still ? words.slice(1) : words
    const parts = PARTS.get(keyword)
    if (block && Number(first) > this.#fileLength) {
      throw this.#refuse(statement, `${keyword} counts ${first}, which is more than the file could hold`)
    }
    if (parts && block) this.#writeBlock(statement, parts)
    else if (Object.hasOwn(LISTS, keyword)) this.#writeList(statement, LISTS[keyword])
    else if (Object.hasOwn(TRACKS, keyword)) {
      // From version 1100, `static TextureID 3 <= 1` fills a slot other than the colour's.
      if (words.includes('<=') && words.at(-1) !== '0') return
      if (block && !still && first !== undefined) this.#writeTrack(statement, TRACKS[keyword])
      else this.#put(statement, `static ${keyword} ${this.#value(statement, TRACKS[keyword], first)},`)
    } else if (NUMBERS.split(' ').includes(keyword))
      this.#put(statement, `${keyword} ${this.number(statement, first)},`)
    else this.#put(statement, this.#spell(statement))
  }

  #writeBlock(statement: Statement, parts: string[]): void {
    this.#put(statement, `${statement.words.join(' ')} {`)
    for (const inner of statement.block ?? []) {
      const keyword = inner.words[inner.words[0] === 'static' ? 1 : 0] ?? '{'
      if (!/^[a-z]/i.test(keyword))
        throw this.#refuse(inner, `${keyword.slice(0, 80)} stands where a keyword should`)
      // An emitter may have a still visibility, which a helper may not.
      if (parts.includes(keyword) && (keyword !== 'Visibility' || inner.block)) this.#write(inner)
    }
    this.#parts.push('}')
  }

  #value(statement: Statement, width: number, scalar?: string): string {
    if (width === 1 && !statement.block) return this.number(statement, scalar)
    const numbers = this.numbers(statement)
    if (numbers.length === width) return `{${numbers.join()}}`
    throw this.#refuse(statement, `a value has ${numbers.length} numbers instead of ${width}`)
  }

  #writeList(statement: Statement, width: number): void {
    const { words, block = [] } = statement
    if (Number(words[1]) > block.length) {
      throw this.#refuse(statement, `${words[0]} counts ${words[1]} and lists ${block.length}`)
    }
    const values = block.map((value) => `${this.#value(value, width)},`)
    this.#put(statement, `${words[0]} ${block.length} {${values.join('')}}`)
  }

  #writeTrack(statement: Statement, width: number): void {
    const { words, block = [] } = statement
    if (!INTERPOLATIONS.includes(block.at(0)?.words[0] ?? '')) {
      throw this.#refuse(statement, `${words[0]} should begin with one of ${INTERPOLATIONS.join(', ')}`)
    }
    this.#put(statement, `${words[0]} 0 {${block[0].words[0]},`)
    for (const inner of block.slice(1)) {
      const [head, next, scalar] = inner.words
      if (head === 'GlobalSeqId') this.#put(inner, `${head} ${this.number(inner, next)},`)
      else if (head === 'InTan' || head === 'OutTan')
        this.#put(inner, `${head} ${this.#value(inner, width, next)},`)
      else if (next === ':')
        this.#put(inner, `${this.number(inner, head)}:${this.#value(inner, width, scalar)},`)
      else throw this.#refuse(inner, 'a key should be a frame, a colon and a value')
    }
    this.#parts.push('}')
  }

  /** war3-model would wrap a number that does not fit its array. */
  #indices(statement: Statement, most: number): string[] {
    const numbers = this.numbers(statement)
    const bad = numbers.map(Number).find((value) => !Number.isInteger(value) || value < 0 || value > most)
    if (bad === undefined) return numbers
    throw this.#refuse(
      statement,
      `${statement.words[0]} holds ${bad}, which is not an index from 0 to ${most}`,
    )
  }

  #spell(statement: Statement): string {
    const { words, block = [] } = statement
    switch (words[0]) {
      case 'Interval':
        return `Interval ${this.#value(statement, 2)},`
      case 'VertexGroup':
        return `VertexGroup {${this.#indices(statement, 255).join()}}`
      case 'Faces': {
        const indices = this.#indices(statement, 65535)
        if (block.some((inner) => inner.words[0] !== 'Triangles') || Number(words[2]) > indices.length) {
          throw this.#refuse(statement, `Faces should hold the ${words[2]} corners of its Triangles`)
        }
        return indices.length > 0 ? `Faces 1 ${indices.length} {Triangles {{${indices.join()}}}}` : ''
      }
      case 'Groups':
        return `Groups 0 0 {${block.map((group) => `Matrices {${this.numbers(group).join()}}`).join()}}`
      case 'SkinWeights': {
        // Some tools put braces round each vertex's eight numbers, and some do not.
        const numbers = this.#indices(statement, 255)
        const row = (_: unknown, i: number): string => `{${numbers.slice(i * 8, i * 8 + 8).join()}},`
        const rows = Array.from({ length: numbers.length >> 3 }, row)
        return `SkinWeights ${rows.length} {${rows.join('')}}`
      }
      case 'DontInherit':
        return block.map((part) => `DontInherit {${part.words[0]}},`).join('')
      default:
        return `${words.join(' ')},`
    }
  }
}
