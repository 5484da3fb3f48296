import { WEIGHT } from '../layout'
import { add, mul, mulAdd, pointer, splat, transform } from './lanes'

export function morph(offsetsAddress: i32, count: i32, vectorsAddress: i32): void {
  const weight = v128.load32_splat(WEIGHT * 4)
  for (let offset = pointer(offsetsAddress); count > 0; count--, offset += 16) {
    const at = pointer(vectorsAddress + i32(load<f32>(offset, 12)) * 4)
    v128.store(at, mulAdd(v128.load(offset), weight, v128.load(at)))
  }
}

function normalize(vector: v128): v128 {
  const squares = mul(vector, vector)
  const pairs = add(squares, f32x4.shuffle(squares, squares, 1, 0, 3, 2))
  const squared = add(pairs, f32x4.shuffle(pairs, pairs, 2, 3, 0, 1))
  return f32x4.div(vector, f32x4.sqrt(f32x4.pmax(squared, splat(1e-30))))
}

export function skin(
  positions: i32,
  normals: i32,
  influences: i32,
  count: i32,
  palette: i32,
  out: i32,
  outNormals: i32,
): void {
  let entry = pointer(influences)
  for (let vertex = 0; vertex < count; vertex++) {
    let c0 = splat(0)
    let c1 = c0
    let c2 = c0
    let c3 = c0
    let left = load<i32>(entry)
    for (entry += 4; left > 0; left--, entry += 8) {
      const matrix = pointer(palette + load<i32>(entry) * 16)
      const weight = v128.load32_splat(entry, 4)
      c0 = mulAdd(v128.load(matrix), weight, c0)
      c1 = mulAdd(v128.load(matrix, 16), weight, c1)
      c2 = mulAdd(v128.load(matrix, 32), weight, c2)
      c3 = mulAdd(v128.load(matrix, 48), weight, c3)
    }
    v128.store(pointer(out + vertex * 3), add(transform(c0, c1, c2, pointer(positions + vertex * 4)), c3))
    if (normals) {
      const normal = transform(c0, c1, c2, pointer(normals + vertex * 4))
      v128.store(pointer(outNormals + vertex * 3), normalize(normal))
    }
  }
}
