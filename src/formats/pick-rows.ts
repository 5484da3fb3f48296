/** The rows of `width` numbers that `rows` lists, in a list of the same kind. */
export function pickRows<List extends Float64Array | Float32Array | Uint16Array>(
  from: List,
  width: number,
  rows: Uint32Array,
): List {
  const picked = new (from.constructor as new (length: number) => List)(rows.length * width)
  for (let row = 0; row < rows.length; row++) {
    for (let i = 0; i < width; i++) picked[row * width + i] = from[rows[row] * width + i]
  }
  return picked
}
