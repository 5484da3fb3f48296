import type { MeshData } from '../../model-data'
import { pickRows } from '../../pick-rows'
import { toLinear } from '../../srgb'
import type { Polygons } from './polygons'

type Triangles = Omit<MeshData, 'material'> & {
  /** For each vertex, the file's vertex that it came from. */
  sources: Uint32Array
}

function indexIn(sorted: Float64Array, value: number): number {
  let low = 0
  for (let high = sorted.length - 1; low < high;) {
    const middle = (low + high) >>> 1
    if (sorted[middle] < value) low = middle + 1
    else high = middle
  }
  return low
}

function pickFloats(from: Float64Array, width: number, rows: Uint32Array): Float32Array {
  return new Float32Array(pickRows(from, width, rows))
}

function mirrorZ(vectors: Float32Array): Float32Array {
  for (let at = 2; at < vectors.length; at += 3) vectors[at] = 0 - vectors[at]
  return vectors
}

/**
 * Makes right-handed triangles of some faces, each of three corners or more. Vertices keep the file's order;
 * one is repeated for each normal that it has, and left out if these faces do not use it.
 */
export function toTriangles(polygons: Polygons, faces: readonly number[]): Triangles {
  const { starts, corners, normals, normalCorners, uvs, colors } = polygons
  const normalCount = normals && normalCorners ? normals.length / 3 : 1
  const keyOf = (corner: number): number => corners[corner] * normalCount + (normalCorners?.[corner] ?? 0)

  const triangles = faces.reduce((sum, face) => sum + starts[face + 1] - starts[face] - 2, 0)
  const keys = new Float64Array(triangles * 3)
  let at = 0
  for (const face of faces) {
    // A fan, in reverse order because mirroring z turns the faces over.
    for (let corner = starts[face] + 2; corner < starts[face + 1]; corner++) {
      keys[at++] = keyOf(starts[face])
      keys[at++] = keyOf(corner)
      keys[at++] = keyOf(corner - 1)
    }
  }
  const vertices = keys
    .slice()
    .sort()
    .filter((key, i, sorted) => i === 0 || key !== sorted[i - 1])
  const indices = new (vertices.length > 0xffff ? Uint32Array : Uint16Array)(keys.length)
  for (let i = 0; i < keys.length; i++) indices[i] = indexIn(vertices, keys[i])

  const sources = new Uint32Array(vertices.map((key) => Math.floor(key / normalCount)))
  const normalRows = normalCorners ? new Uint32Array(vertices.map((key) => key % normalCount)) : sources
  return {
    sources,
    indices,
    positions: mirrorZ(pickFloats(polygons.positions, 3, sources)),
    normals: normals && mirrorZ(pickFloats(normals, 3, normalRows)),
    uvs: uvs && pickFloats(uvs, 2, sources),
    colors: colors && pickFloats(colors, 3, sources).map(toLinear),
  }
}

/** The same triangles, facing the other way. */
export function turnOver(indices: MeshData['indices']): MeshData['indices'] {
  const turned = indices.slice()
  for (let at = 0; at < indices.length; at += 3) {
    turned[at + 1] = indices[at + 2]
    turned[at + 2] = indices[at + 1]
  }
  return turned
}
