export const QUOTE = 0x22
export const OPEN = 0x7b
export const CLOSE = 0x7d
export const LESS = 0x3c
export const GREATER = 0x3e
export const END = -1
const LINE_FEED = 0x0a
const RETURN = 0x0d
const SPACE = 0x20
const HASH = 0x23
const PLUS = 0x2b
const COMMA = 0x2c
const MINUS = 0x2d
const POINT = 0x2e
const SLASH = 0x2f
const ZERO = 0x30
const NINE = 0x39
const SEMICOLON = 0x3b

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i
/** How C runtimes and Python print what is not a number: 1.#QNAN0, -1.#IND00, -nan(ind), inf. */
const NOT_FINITE = /^[-+]?(1\.#\w+|nan(\(\w*\))?|inf(inity)?)$/i

/** Text that was copied from a web page has these for spaces. */
const isNoBreakSpace = (bytes: Uint8Array, at: number): boolean =>
  bytes[at] === 0xc2 && bytes[at + 1] === 0xa0

/** Moves through the text encoding. Commas and semicolons count as blanks: exporters put them anywhere. */
export class TextScanner {
  offset: number
  readonly bytes: Uint8Array
  readonly #decoder = new TextDecoder()

  constructor(bytes: Uint8Array, offset: number) {
    this.bytes = bytes
    this.offset = offset
  }

  /** Moves past blanks and comments, and returns the byte there, or END. */
  peek(): number {
    const { bytes } = this
    let at = this.offset
    for (; at < bytes.length; at++) {
      const byte = bytes[at]
      if (byte <= SPACE || byte === COMMA || byte === SEMICOLON) continue
      if (isNoBreakSpace(bytes, at)) at++
      else if (byte !== HASH && !(byte === SLASH && bytes[at + 1] === SLASH)) break
      else while (at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++
    }
    this.offset = Math.min(at, bytes.length)
    return at < bytes.length ? bytes[at] : END
  }

  /** Takes at least one byte, and all up to the next blank, brace, quote, GUID or `//`. */
  word(): Uint8Array {
    const start = this.offset++
    while (!this.#endsWord(this.offset)) this.offset++
    return this.bytes.subarray(start, this.offset)
  }

  /** Takes the opening byte and all up to `closing`, and returns what lies between; undefined at the end. */
  enclosed(closing: number): Uint8Array | undefined {
    const start = this.offset + 1
    const end = this.bytes.indexOf(closing, start)
    this.offset = end < 0 ? this.bytes.length : end + 1
    return end < 0 ? undefined : this.bytes.subarray(start, end)
  }

  /** Takes a number; or stays, and returns NaN, if the next word is none. */
  number(): number {
    const { bytes } = this
    let at = this.offset
    const negative = bytes[at] === MINUS
    if (negative || bytes[at] === PLUS) at++
    let digits = 0
    let whole = 0
    let divisor = 0
    for (; at < bytes.length; at++) {
      const byte = bytes[at]
      if (byte >= ZERO && byte <= NINE) {
        whole = whole * 10 + (byte - ZERO)
        divisor *= 10
        digits++
      } else if (byte === POINT && !divisor) divisor = 1
      else break
    }
    // Up to 15 digits, both sides of the division are exact, so it rounds as Number() would.
    if (!digits || digits > 15 || !this.#endsWord(at)) return this.#unusualNumber()
    this.offset = at
    return (negative ? -whole : whole) / (divisor || 1)
  }

  #unusualNumber(): number {
    const start = this.offset
    const text = this.#decoder.decode(this.word())
    if (NOT_FINITE.test(text)) return 0
    const [beforeComment] = text.split('#', 1)
    this.offset = start
    if (!DECIMAL.test(beforeComment)) return NaN
    this.offset += beforeComment.length
    return Number(beforeComment)
  }

  #endsWord(at: number): boolean {
    if (at >= this.bytes.length) return true
    const byte = this.bytes[at]
    if (byte <= SPACE || byte === COMMA || byte === SEMICOLON) return true
    if (byte === OPEN || byte === CLOSE || byte === QUOTE || byte === LESS) return true
    return (byte === SLASH && this.bytes[at + 1] === SLASH) || isNoBreakSpace(this.bytes, at)
  }
}

/** The line, counted from 1, that holds the byte at `offset`. */
export function lineAt(bytes: Uint8Array, offset: number): number {
  let line = 1
  for (let at = 0; at < offset; at++) {
    if (bytes[at] === LINE_FEED || (bytes[at] === RETURN && bytes[at + 1] !== LINE_FEED)) line++
  }
  return line
}
