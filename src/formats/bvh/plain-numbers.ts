const [TAB, LINE_FEED, RETURN, SPACE] = [0x09, 0x0a, 0x0d, 0x20]
const [PLUS, COMMA, MINUS, POINT, ZERO, LETTER_E] = [0x2b, 0x2c, 0x2d, 0x2e, 0x30, 0x65]

/** Up to 1e22 a power of ten is exact, so scaling 15 digits by one rounds just as `Number` does. */
const POWERS = Float64Array.from({ length: 61 }, (_, exponent) => Number(`1e${exponent}`))
/** Longer runs of digits and greater exponents are left to `Number`. */
const MOST_DIGITS = 30

/** No capture has a greater number, and sums and products of these stay finite. */
export const LARGEST_NUMBER = 1e18

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9

export const isLineBreak = (byte: number): boolean => byte === LINE_FEED || byte === RETURN

/** Where the line after the one that ends at `end` starts. */
export const afterBreak = (bytes: Uint8Array, end: number): number =>
  end + (bytes[end] === RETURN && bytes[end + 1] === LINE_FEED ? 2 : 1)

/**
 * Fills `row` from the line at `at`, and returns where the line ends; or -1 unless it holds exactly that many
 * decimal numbers and a line break. Nearly all of a capture is such lines, and making a string of each number
 * would take most of the time.
 */
export function readPlainNumbers(bytes: Uint8Array, at: number, row: Float64Array): number {
  let byte = bytes[at]
  for (let column = 0; column < row.length; column++) {
    while (byte === SPACE || byte === TAB) byte = bytes[++at]
    const negative = byte === MINUS
    if (negative || byte === PLUS) byte = bytes[++at]

    let value = 0
    let digits = 0
    let exponent = 0
    for (; isDigit(byte); byte = bytes[++at], digits++) value = value * 10 + (byte - ZERO)
    if (byte === POINT || (byte === COMMA && digits > 0 && isDigit(bytes[at + 1]))) {
      for (byte = bytes[++at]; isDigit(byte); byte = bytes[++at], exponent--)
        value = value * 10 + (byte - ZERO)
      digits -= exponent
    }
    if (digits === 0 || digits > MOST_DIGITS) return -1

    if ((byte | 0x20) === LETTER_E) {
      byte = bytes[++at]
      const sign = byte === MINUS ? -1 : 1
      if (byte === MINUS || byte === PLUS) byte = bytes[++at]
      if (!isDigit(byte)) return -1
      let written = 0
      for (; isDigit(byte); byte = bytes[++at]) written = written * 10 + (byte - ZERO)
      if (written > MOST_DIGITS) return -1
      exponent += sign * written
    }
    if (byte !== SPACE && byte !== TAB && !isLineBreak(byte)) return -1
    value = exponent < 0 ? value / POWERS[-exponent] : value * POWERS[exponent]
    if (value > LARGEST_NUMBER) return -1
    row[column] = negative ? -value : value
  }
  while (byte === SPACE || byte === TAB) byte = bytes[++at]
  return isLineBreak(byte) ? at : -1
}
