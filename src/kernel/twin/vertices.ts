import { heap } from '../heap'
import { WEIGHT } from '../layout'

const blended = /* @__PURE__ */ new Float64Array(16)

export function morph(offsets: number, count: number, vectors: number): void {
  const { f32 } = heap
  for (; count > 0; count--, offsets += 4) {
    const at = vectors + f32[offsets + 3] * 4
    for (let c = 0; c < 3; c++) f32[at + c] += f32[offsets + c] * f32[WEIGHT]
  }
}

/** Turns and scales a vector by the blended matrix, and moves it too when `point` is 1. */
function transform(f32: Float32Array, from: number, to: number, point: number): void {
  for (let c = 0; c < 3; c++) {
    const turned = blended[c] * f32[from] + blended[c + 4] * f32[from + 1] + blended[c + 8] * f32[from + 2]
    f32[to + c] = turned + blended[c + 12] * point
  }
}

export function skin(
  positions: number,
  normals: number,
  influences: number,
  count: number,
  palette: number,
  out: number,
  outNormals: number,
): void {
  const { f32, i32 } = heap
  for (let vertex = 0; vertex < count; vertex++) {
    blended.fill(0)
    for (let left = i32[influences++]; left > 0; left--, influences += 2) {
      const matrix = palette + i32[influences] * 16
      for (let c = 0; c < 15; c++) blended[c] += f32[matrix + c] * f32[influences + 1]
    }
    transform(f32, positions + vertex * 4, out + vertex * 3, 1)
    if (!normals) continue
    const at = outNormals + vertex * 3
    transform(f32, normals + vertex * 4, at, 0)
    const length = Math.sqrt(f32[at] ** 2 + f32[at + 1] ** 2 + f32[at + 2] ** 2 + 1e-30)
    for (let c = 0; c < 3; c++) f32[at + c] /= length
  }
}
