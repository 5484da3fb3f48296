import { damaged, endsEarly } from '../../../formats/file-errors'

/** The words of a file in order, with their line for messages. Comments and blank lines are passed over. */
export class Words {
  readonly #lines: string[]
  readonly #file: string
  #line = 0
  #pending: string[] = []
  place = 'the hierarchy'

  constructor(text: string, file: string) {
    this.#lines = text.split(/\r\n?|\n/)
    this.#file = file
  }

  /** The next word, left in place; undefined at the end. */
  peek(): string | undefined {
    while (this.#pending.length === 0 && this.#line < this.#lines.length) {
      const line = this.#lines[this.#line++].replace(/^\s*(#|;|\/\/).*|\s(#|;|\/\/)(\s.*|$)/, '')
      // eslint-disable-next-line no-control-regex -- DOS editors end a file with Ctrl-Z, and some exporters with a zero
      this.#pending = (line.match(/[{}]|[^\s{}\0\x1a]+/g) ?? []).reverse()
    }
    return this.#pending.at(-1)
  }

  next(): string {
    if (this.peek() === undefined) throw endsEarly(this.#file, `at line ${this.#line}, inside ${this.place}`)
    return this.#pending.pop()!
  }

  /** Whether the next word is this keyword, in any letter case; if so it is taken. */
  accept(keyword: string): boolean {
    const found = this.peek()?.toUpperCase().replace(/:$/, '') === keyword
    if (found) this.next()
    if (found && this.#pending.at(-1) === ':') this.next()
    return found
  }

  expect(keyword: string): void {
    if (!this.accept(keyword)) throw this.fault(`"${this.next()}" where ${keyword} belongs`)
  }

  /** What is left of the line, up to a brace. Names may have spaces. */
  restOfLine(): string {
    const words: string[] = []
    while (this.#pending.length > 0 && this.#pending.at(-1) !== '{') words.push(this.next())
    return words.join(' ')
  }

  /** Spaces part the numbers, so a comma inside one can only be a decimal comma. */
  number(): number {
    const word = this.next()
    const value = Number(word.replace(/(\d),(\d)/, '$1.$2'))
    if (!Number.isFinite(value)) throw this.fault(`"${word}" where a number belongs`)
    return value
  }

  get atLineEnd(): boolean {
    return this.#pending.length === 0
  }

  fault(found: string): Error {
    return damaged(this.#file, `line ${this.#line}, in ${this.place}, has ${found}`)
  }
}
