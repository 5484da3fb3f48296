import { damaged, endsEarly } from '../file-errors'
import { afterBreak, isLineBreak, LARGEST_NUMBER, readPlainNumbers } from './plain-numbers'

const COMMENT = /^\s*(#|;|\/\/).*|\s(#|;|\/\/)(\s.*|$)/
/** Only "Frames:12" needs this: a colon is part of a word elsewhere, as in "mixamorig:Hips". */
const LABEL = /^\s*(Frames|Frame\s+Time)\s*:/i
// eslint-disable-next-line no-control-regex -- DOS editors end a file with Ctrl-Z, and some exporters with a zero
const WORD = /[{}]|[^\s{}\0\x1a]+/g

/** More than this is the rest of a file that has lost its line breaks. */
const LONGEST_NAME = 4096

const decoder = new TextDecoder()

/** A word for a message. Damage can make one as long as the file. */
export const quote = (word: string): string => `"${word.length > 40 ? `${word.slice(0, 40)}...` : word}"`

/** The words of a file in order, with their line for messages. Comments and blank lines are passed over. */
export class Words {
  /** What is being read, for messages. */
  place = (): string => 'the hierarchy'
  readonly #bytes: Uint8Array
  readonly #file: string
  /** Where the next line starts. */
  #at = 0
  #line = 0
  #text = ''
  #column = 0
  /** The next word of this line, if it has one. */
  #word: string | undefined

  constructor(bytes: Uint8Array, file: string) {
    this.#bytes = bytes
    this.#file = file
  }

  /** The most numbers that the rest of the file could hold: each is a digit and a space. */
  get room(): number {
    return Math.ceil((this.#bytes.length - this.#at + this.#text.length + 1) / 2)
  }

  get atLineEnd(): boolean {
    return this.#word === undefined
  }

  /** The next word, left in place; undefined at the end. */
  peek(): string | undefined {
    while (this.atLineEnd && this.#at < this.#bytes.length) this.#readLine()
    return this.#word
  }

  next(): string {
    const word = this.peek()
    if (word === undefined) throw endsEarly(this.#file, `at line ${this.#line}, inside ${this.place()}`)
    this.#advance()
    return word
  }

  /** Whether the next word is this keyword, in any letter case; if so it is taken. */
  accept(keyword: string): boolean {
    const found = this.peek()?.toUpperCase().replace(/:$/, '') === keyword
    if (found) this.#advance()
    if (found && this.#word === ':') this.#advance()
    return found
  }

  expect(keyword: string): void {
    if (!this.accept(keyword)) throw this.fault(`${quote(this.next())} where ${keyword} belongs`)
  }

  /** What is left of the line, up to a brace. Names may have spaces. */
  restOfLine(): string {
    let name = ''
    while (!this.atLineEnd && this.#word !== '{') {
      name += (name && ' ') + this.next()
      if (name.length > LONGEST_NAME) throw this.fault(`a name of over ${LONGEST_NAME} characters`)
    }
    return name
  }

  /** Spaces part the numbers, so a comma inside one can only be a decimal comma. */
  number(): number {
    const word = this.next()
    const value = Number(word.includes(',') ? word.replace(/(\d),(\d)/, '$1.$2') : word)
    if (Number.isNaN(value)) throw this.fault(`${quote(word)} where a number belongs`)
    if (Math.abs(value) > LARGEST_NUMBER) throw this.fault(`${quote(word)}, which is too large`)
    return value
  }

  /** Fills `row` with the next numbers, which may run over several lines. */
  numbers(row: Float64Array): void {
    while (this.atLineEnd && isLineBreak(this.#bytes[this.#at])) this.#endLine(this.#at)
    const end = this.atLineEnd ? readPlainNumbers(this.#bytes, this.#at, row) : -1
    if (end >= 0) this.#endLine(end)
    else for (let column = 0; column < row.length; column++) row[column] = this.number()
  }

  fault(found: string): Error {
    return damaged(this.#file, `line ${this.#line}, in ${this.place()}, has ${found}`)
  }

  #readLine(): void {
    const bytes = this.#bytes
    let end = this.#at
    while (end < bytes.length && !isLineBreak(bytes[end])) end++
    const line = end > this.#at ? decoder.decode(bytes.subarray(this.#at, end)) : ''
    this.#text = line && line.replace(COMMENT, '').replace(LABEL, '$& ')
    this.#column = 0
    this.#endLine(end)
    this.#advance()
  }

  #endLine(end: number): void {
    this.#at = afterBreak(this.#bytes, end)
    this.#line++
  }

  #advance(): void {
    WORD.lastIndex = this.#column
    this.#word = WORD.exec(this.#text)?.[0]
    this.#column = WORD.lastIndex
  }
}
