/**
 * Warcraft III models face +X with Z up, and ours face +Z with Y up. That is a turn with no mirroring, under
 * which (x, y, z) becomes (y, z, x): for points, normals, scales and the axis of a quaternion alike.
 */
export function turnAxes(value: ArrayLike<number>): number[] {
  return value.length === 4 ? [value[1], value[2], value[0], value[3]] : [value[1], value[2], value[0]]
}

/** {@link turnAxes} for vectors laid end to end. */
export function turnEach(vectors: Float32Array): Float32Array {
  return vectors.map((_, i) => vectors[i % 3 === 2 ? i - 2 : i + 1])
}
