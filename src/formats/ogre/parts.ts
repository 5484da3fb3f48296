import type { Budget } from '../budget'
import { damaged } from '../file-errors'
import type { MeshData, MorphData, ReadContext, SkinData } from '../model-data'
import { pickRows } from '../pick-rows'
import { targetGeometry, type Geometry, type OgreMesh, type Submesh } from './ogre-data'

/** A submesh that has triangles to draw. */
export interface Part {
  name: string
  /** For messages: whose vertices it uses. */
  place: string
  submesh: Submesh
  geometry: Geometry
  triangles: Uint32Array
}

/** All that is known of each vertex of one geometry. */
export type Vertices = Omit<MeshData, 'indices' | 'material'>

function toTriangles(indices: Uint32Array, operation: string): Uint32Array {
  if (operation === 'triangle_list') return indices.subarray(0, indices.length - (indices.length % 3))
  const triangles = new Uint32Array(Math.max(0, indices.length - 2) * 3)
  for (let i = 0; i < indices.length - 2; i++) {
    // Every other triangle of a strip winds the other way.
    const flip = operation === 'triangle_strip' ? i % 2 : 0
    triangles[i * 3] = indices[operation === 'triangle_fan' ? 0 : i + flip]
    triangles[i * 3 + 1] = indices[i + 1 - flip]
    triangles[i * 3 + 2] = indices[i + 2]
  }
  return triangles
}

export function toParts(mesh: OgreMesh, budget: Budget, context: ReadContext): Part[] {
  const parts = mesh.submeshes.flatMap((submesh, index): Part[] => {
    const { operation, usesShared } = submesh
    const label = `submesh ${index}`
    if (!/^triangle_(list|strip|fan)$/.test(operation)) {
      context.warn(`In "${mesh.file}", ${label} is left out: it is drawn as ${operation}, not as triangles.`)
      return []
    }
    const geometry = targetGeometry(mesh, index + 1, label)
    const { count, positions } = geometry
    const place = usesShared ? 'the shared geometry' : label
    if (count > 0 && !positions) throw damaged(mesh.file, `${place} has no positions`)
    let { indices } = submesh
    if (indices.length === 0) {
      // Without indices, Ogre draws the vertices in order.
      if (usesShared) budget.spend(count * 12)
      indices = new Uint32Array(count).map((_, i) => i)
    }
    for (const vertex of indices) {
      if (vertex >= count)
        throw damaged(mesh.file, `${label} uses vertex ${vertex}, but has ${count} vertices`)
    }
    const triangles = toTriangles(indices, operation)
    const name = submesh.name || `submesh_${index}`
    return triangles.length > 0 ? [{ name, place, submesh, geometry, triangles }] : []
  })
  if (parts.length === 0) throw damaged(mesh.file, 'it has no triangles')
  return parts
}

/** Real files have NaN in the normals and UVs of degenerate faces. A position has to be a number. */
export function toVertices(file: string, { geometry, place }: Part): Vertices {
  const { positions = new Float32Array(0), normals, uvs, colors } = geometry
  for (const values of [positions, normals, uvs, colors]) {
    for (let at = 0; values && at < values.length; at++) {
      if (Number.isFinite(values[at])) continue
      if (values === positions)
        throw damaged(file, `vertex ${Math.floor(at / 3)} of ${place} is at ${values[at]}`)
      values[at] = 0
    }
  }
  return { positions, normals, uvs, colors }
}

/** Cuts the shared vertices down to those that a part uses, keeping their order. */
export function ownVertices(all: Vertices, part: Part, budget: Budget): Omit<MeshData, 'material'> {
  if (!part.submesh.usesShared) return { ...all, indices: part.triangles }
  const used = Uint32Array.from(new Set(part.triangles)).sort()
  const renumbered = new Map(Array.from(used, (vertex, index) => [vertex, index]))
  const pick = <List extends Float32Array | Uint16Array>(list: List): List => {
    const size = list.length / part.geometry.count
    // Each array also costs about this much by itself, which counts when there are many small ones.
    budget.spend(used.length * size * list.BYTES_PER_ELEMENT + 256)
    return pickRows(list, size, used)
  }
  const pickShape = <Shape extends Vertices | MorphData>(shape: Shape): Shape => {
    return { ...shape, positions: pick(shape.positions), normals: shape.normals && pick(shape.normals) }
  }
  const pickSkin = (skin: SkinData): SkinData => {
    return { ...skin, indices: pick(skin.indices), weights: pick(skin.weights) }
  }
  return {
    ...pickShape(all),
    uvs: all.uvs && pick(all.uvs),
    colors: all.colors && pick(all.colors),
    skin: all.skin && pickSkin(all.skin),
    morphs: all.morphs?.map(pickShape),
    indices: part.triangles.map((vertex) => renumbered.get(vertex) ?? 0),
  }
}
