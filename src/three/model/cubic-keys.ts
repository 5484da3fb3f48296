/** From each run of `stride` numbers, `count` of them from `first` on. */
export function pick(from: ArrayLike<number>, stride: number, first: number, count: number): Float32Array {
  const picked = new Float32Array((from.length / stride) * count)
  for (let i = 0; i < picked.length; i++)
    picked[i] = from[Math.floor(i / count) * stride + first + (i % count)]
  return picked
}

/** Splits glTF's cubic keys, each of which holds its in-tangent, value and out-tangent in turn. */
export function splitCubicKeys(
  output: ArrayLike<number>,
  keys: number,
): Record<'inTangents' | 'values' | 'outTangents', Float32Array> {
  const size = output.length / keys / 3
  const [inTangents, values, outTangents] = [0, 1, 2].map((i) => pick(output, size * 3, i * size, size))
  return { inTangents, values, outTangents }
}
