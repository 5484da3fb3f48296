/** The same transform with z mirrored on both sides. The file's layout is column-major already. */
export function toRightHanded(matrix: Float64Array): Float64Array {
  const mirrored = matrix.slice()
  for (const i of [2, 6, 8, 9, 11, 14]) mirrored[i] = 0 - matrix[i]
  return mirrored
}
