import type { ReadContext } from '../../model-data'
import { describe, type DataObject } from '../syntax/data-object'
import { Fields } from '../syntax/fields'
import type { References } from '../syntax/references'
import { readDeclData, readFvfData, type VertexData } from './packed-vertices'

export interface Faces {
  /** Face `i` has the corners from `starts[i]` up to `starts[i + 1]`. */
  starts: Uint32Array
  corners: Uint32Array
}

/** A mesh as the file has it. */
export interface Polygons extends Faces, VertexData {
  positions: Float64Array
  /** Each corner's normal, where normals have indices of their own. */
  normalCorners?: Uint32Array
}

function readFaces(fields: Fields, what: string, length: number): Faces {
  const starts = new Uint32Array(fields.count('faces', 1) + 1)
  const corners = new Uint32Array(fields.remaining)
  for (let face = 1, at = 0; face < starts.length; face++) {
    starts[face] = at + fields.count('corners', 1)
    while (at < starts[face]) corners[at++] = fields.index(what, length)
  }
  fields.end()
  return { starts, corners }
}

function readNormals(object: DataObject, polygons: Polygons): Partial<Polygons> | undefined {
  const fields = new Fields(object)
  const normals = fields.counted('normals', 3)
  if (!normals.some(Boolean)) return {}
  if (fields.remaining) {
    const { starts, corners } = readFaces(fields, 'normals', normals.length / 3)
    const matches =
      starts.length === polygons.starts.length && starts.every((at, i) => at === polygons.starts[i])
    if (matches) return { normals, normalCorners: corners }
  }
  return normals.length === polygons.positions.length ? { normals } : undefined
}

function readColors(object: DataObject, count: number): Float64Array | undefined {
  const fields = new Fields(object)
  const listed = fields.count('colours', 5)
  const colors = new Float64Array(count * 3).fill(1)
  for (let i = 0; i < listed; i++) {
    const vertex = fields.index('vertices', count)
    colors.set(fields.list(4, 'a colour').subarray(0, 3), vertex * 3)
  }
  return listed ? colors : undefined
}

/** Reads a Mesh's vertices and faces. Of several sets of one attribute, the first counts. */
export function readPolygons(mesh: DataObject, references: References, context: ReadContext): Polygons {
  const fields = new Fields(mesh)
  const positions = fields.counted('vertices', 3)
  const count = positions.length / 3
  const polygons: Polygons = { positions, ...readFaces(fields, 'vertices', count) }
  const first = (type: DataObject['type']): DataObject | undefined => references.all(mesh, type)[0]
  const misfit = (what: string): void =>
    context.warn(`The ${what} of ${describe(mesh)} in "${context.name}" do not fit it, and are left out.`)

  const normals = first('MeshNormals')
  if (normals) Object.assign(polygons, readNormals(normals, polygons) ?? misfit('normals'))
  const coords = first('MeshTextureCoords')
  const uvs = coords && new Fields(coords).counted('texture coordinates', 2)
  if (uvs && uvs.length >= count * 2) polygons.uvs = uvs
  else if (uvs?.length) misfit('texture coordinates')
  const colors = first('MeshVertexColors')
  polygons.colors = colors && readColors(colors, count)

  const [declared, flexible] = [first('DeclData'), first('FVFData')]
  for (const extra of [declared && readDeclData(declared, count), flexible && readFvfData(flexible, count)]) {
    polygons.normals ??= extra?.normals
    polygons.uvs ??= extra?.uvs
    polygons.colors ??= extra?.colors
  }
  // Exporters fill an unused colour channel with zeros.
  if (!polygons.colors?.some(Boolean)) polygons.colors = undefined
  return polygons
}
