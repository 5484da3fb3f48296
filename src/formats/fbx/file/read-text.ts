import { checkLimit, MAX_NESTING } from '../../../core/limits'
import { damaged, endsEarly, excerpt } from '../../file-errors'
import { checkVersion, exactInteger, toNumber, type FbxRecord, type Value } from './record'

/** After white space: a comment, a string, a record's name, a list's count, a bare word or number, or a mark. */
const TOKEN =
  /[^\S\n]*(?:((?:;|#|\/\/).*)|"([^"\n]*)"|([\w|-]+)[ \t]*:|\*[ \t]*(\d+)\s*\{|([\w.#+()-]+)|([^]))/y
/** Up to the first closing brace outside a comment. */
const LIST_BODY = /[^;}]*(?:;.*[^;}]*)*/y
/** How C libraries print what is not a finite number: `1.#INF`, `-1.#IND`, `nan(ind)`. */
const NOT_FINITE = /^\s*[+-]?(\d\.#|nan|inf)/i
const LATEST_VERSION = 7700

function toValue(word: string): Value {
  if (word.length > 15 && /^-?\d{15,20}$/.test(word)) return exactInteger(BigInt(word))
  const number = Number(word)
  return Number.isNaN(number) && !NOT_FINITE.test(word) ? word : number
}

class TextRecords {
  version = LATEST_VERSION
  readonly #text: string
  readonly #file: string
  #offset = 0
  #line = 1

  constructor(text: string, file: string) {
    this.#text = text.replace(/\r\n?/g, '\n').trimEnd()
    this.#file = file
  }

  readAll(): FbxRecord[] {
    const root: FbxRecord = { name: '', values: [], children: [], at: 0 }
    const open = [root]
    /** The record whose values are being read. */
    let record: FbxRecord | undefined
    /** Values go on past the end of a line only after a comma. */
    let expectsValue = false

    while (this.#offset < this.#text.length) {
      TOKEN.lastIndex = this.#offset
      const [, comment, quoted, name, count, word, mark] = TOKEN.exec(this.#text)!
      this.#offset = TOKEN.lastIndex
      if (comment) continue
      if (mark === '\n') this.#line++
      else if (name) {
        record = { name, values: [], children: [], at: this.#line }
        open[open.length - 1].children.push(record)
        expectsValue = true
      } else if (mark === '}' && open.length > 1) {
        open.pop()
        record = undefined
      } else if (!record) throw this.#stray()
      else if (mark === ',') expectsValue = true
      else if (mark === '{') {
        checkLimit(`The nesting of "${this.#file}"`, open.push(record) - 1, MAX_NESTING)
        record = undefined
      } else if (mark || !(expectsValue || record.name === 'Content')) throw this.#stray(open.at(-1))
      else {
        if (count) record.values.push(this.#list(record, Number(count)))
        else record.values.push(word ? toValue(word) : quoted.replaceAll('&quot;', '"'))
        if (record.name === 'FBXVersion')
          checkVersion((this.version = toNumber(record.values[0])), this.#file)
        expectsValue = false
      }
    }
    if (open.length > 1) throw endsEarly(this.#file, `inside the record "${open[open.length - 1].name}"`)
    return root.children
  }

  #stray(holder?: FbxRecord): Error {
    const start = this.#text.lastIndexOf('\n', this.#offset - 1) + 1
    const end = this.#text.indexOf('\n', this.#offset)
    if (end < 0 && holder?.name) return endsEarly(this.#file, `inside the record "${holder.name}"`)
    const line = this.#text.slice(start, end < 0 ? undefined : end).trim()
    return damaged(this.#file, `line ${this.#line} makes no sense here: ${line.slice(0, 40)}`)
  }

  /** Reads `a: 1,2,3 }`. Lists are most of a file, so they do not go through the tokens. */
  #list({ name, at }: FbxRecord, count: number): Float64Array {
    LIST_BODY.lastIndex = this.#offset
    const body = LIST_BODY.exec(this.#text)![0]
    if (LIST_BODY.lastIndex === this.#text.length) throw endsEarly(this.#file, `inside the record "${name}"`)
    this.#offset += body.length + 1
    for (let i = body.indexOf('\n'); i >= 0; i = body.indexOf('\n', i + 1)) this.#line++

    const fault = (cause: string): Error => damaged(this.#file, `"${name}" at line ${at} ${cause}`)
    const numbers = body
      .replace(/;.*/g, '')
      .trim()
      .replace(/^a\s*:/, '')
    // Each number takes two characters, so a false count allocates no more than the text could hold.
    const list = new Float64Array(Math.min(count, (numbers.length + 1) >> 1))
    let found = 0
    for (let start = 0; start < numbers.length; found++) {
      const comma = numbers.indexOf(',', start)
      const word = numbers.slice(start, comma < 0 ? undefined : comma)
      const number = Number(word)
      if (Number.isNaN(number) ? !NOT_FINITE.test(word) : number === 0 && !word.includes('0')) {
        throw fault(`has ${excerpt(word, 20)} for number ${found + 1}`)
      }
      list[found] = number
      start += word.length + 1
    }
    if (found !== count) throw fault(`has ${found} of its ${count} numbers`)
    return list
  }
}

/** The top records of a text file. Braces give the nesting, so it may be indented in any way. */
export function readText(bytes: Uint8Array, file: string): { version: number; records: FbxRecord[] } {
  const reader = new TextRecords(new TextDecoder().decode(bytes), file)
  const records = reader.readAll()
  return { version: reader.version, records }
}
