import { mat4, vec3 } from 'gl-matrix'
import type { MorphData } from '../../model-data'
import type { Mesh, ScaledArray, Strips, VertexArray } from '../file/objects'
import { toLinear } from '../units'

export function toPositions({ array, bias, scale }: ScaledArray): Float32Array {
  return new Float32Array(array.values).map((value, i) => bias[i % 3] + scale * value)
}

export function toNormals({ values }: VertexArray): Float32Array {
  const normals = new Float32Array(values)
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.sqrt(values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2) || 1
    for (let c = at; c < at + 3; c++) normals[c] /= length
  }
  return normals
}

export function toColors({ values, size }: VertexArray): Float32Array {
  const colors = new Float32Array(values.length)
  const color = new Float64Array(size)
  for (let at = 0; at < values.length; at += size) {
    for (let c = 0; c < size; c++) color[c] = (values[at + c] & 0xff) / 255
    toLinear(color)
    colors.set(color, at)
  }
  return colors
}

export function toUvs({ array, bias, scale }: ScaledArray, matrix: mat4): Float32Array {
  const { count, size, values } = array
  const uvs = new Float32Array(count * 2)
  const point: vec3 = [0, 0, 0]
  for (let vertex = 0; vertex < count; vertex++) {
    for (let c = 0; c < 3; c++) point[c] = c < size ? bias[c] + scale * values[vertex * size + c] : 0
    vec3.transformMat4(point, point, matrix)
    uvs[vertex * 2] = point[0]
    uvs[vertex * 2 + 1] = point[1]
  }
  return uvs
}

/** Counter-clockwise triangles, without the empty ones that join one strip to the next. */
export function toTriangles({ indices, lengths, total }: Strips, clockwise: boolean): Uint16Array {
  const triangles = new Uint16Array(3 * (total - 2 * lengths.length))
  const index = (at: number): number => (typeof indices === 'number' ? indices + at : indices[at])
  let filled = 0
  let start = 0
  for (const length of lengths) {
    for (let i = 0; i < length - 2; i++) {
      const swap = (i + Number(clockwise)) % 2
      const a = index(start + i + swap)
      const b = index(start + i + 1 - swap)
      const c = index(start + i + 2)
      if (a === b || b === c || c === a) continue
      triangles[filled++] = a
      triangles[filled++] = b
      triangles[filled++] = c
    }
    start += length
  }
  return triangles.slice(0, filled)
}

/** The file's targets are absolute, and are scaled as the base is. */
export function toMorphs({ vertices: base, targets }: Mesh): MorphData[] {
  const { array, scale } = base.positions!
  const baseNormals = base.normals && toNormals(base.normals)
  return targets.map(({ vertices: { positions, normals }, weight }, index) => ({
    name: `morph_${index}`,
    weight,
    positions: new Float32Array((positions?.array ?? array).values).map(
      (to, i) => scale * (to - array.values[i]),
    ),
    normals: baseNormals && normals && toNormals(normals).map((to, i) => to - baseNormals[i]),
  }))
}
