import type { Budget } from '../../budget'
import type { FbxObject } from '../file/fbx-object'
import { childOf, childrenOf, listOf, textOf, type FbxRecord } from '../file/record'
import { readShapes, type Shape, type ShapeChannel } from './shapes'
import { readWeights, type Weights } from './skin'

/** Normals, uvs, colours or material numbers. */
export interface LayerElement {
  /** What it has an entry for. */
  by: 'corner' | 'polygon' | 'point' | 'mesh'
  values: ArrayLike<number>
  /** From each entry to a row of the values, where they are not in order. */
  rows: ArrayLike<number> | undefined
}

/** A mesh as FBX has it: polygons of any size, whose corners share points but have attributes of their own. */
export interface PolygonMesh {
  object: FbxObject
  points: ArrayLike<number>
  /** The point at each corner. */
  corners: Uint32Array
  /** Each polygon's first corner, and last of all the number of corners. */
  starts: number[]
  normals: LayerElement | undefined
  /** RGBA, in sRGB. */
  colors: LayerElement | undefined
  uvs: LayerElement[]
  materials: LayerElement | undefined
  weights: Weights | undefined
  shapes: Shape[]
  channels: ShapeChannel[]
}

const MAPPINGS = new Map<string, LayerElement['by']>([
  ['ByPolygonVertex', 'corner'],
  ['ByPolygon', 'polygon'],
  ['ByVertice', 'point'],
  ['ByVertex', 'point'],
  ['ByControlPoint', 'point'],
])

function readElement(
  record: FbxRecord | undefined,
  name: string,
  ...rowNames: string[]
): LayerElement | undefined {
  const values = listOf(record, name)
  if (!values?.length) return undefined
  const isIndexed = textOf(record, 'ReferenceInformationType').startsWith('Index')
  const rows = isIndexed ? rowNames.map((each) => listOf(record, each)).find(Boolean) : undefined
  return { by: MAPPINGS.get(textOf(record, 'MappingInformationType')) ?? 'mesh', values, rows }
}

/** The last corner of each polygon is stored with its bits flipped. */
function readPolygons(object: FbxObject, count: number): Pick<PolygonMesh, 'corners' | 'starts'> {
  const listed = listOf(object.record, 'PolygonVertexIndex') ?? []
  const corners = new Uint32Array(listed.length)
  const starts = [0]
  for (let corner = 0; corner < listed.length; corner++) {
    const point = listed[corner] < 0 ? -listed[corner] - 1 : listed[corner]
    if (!(point < count)) throw object.damaged(`has a face with vertex ${point}, but only ${count} vertices`)
    corners[corner] = point
    if (listed[corner] < 0 || corner === listed.length - 1) starts.push(corner + 1)
  }
  return { corners, starts }
}

export function readMesh(object: FbxObject, isFromBlender: boolean, memory: Budget): PolygonMesh {
  const { record } = object
  const points = listOf(record, 'Vertices') ?? []
  if (points.length % 3 !== 0)
    throw object.damaged(`has ${points.length} coordinates, which are not in threes`)
  return {
    object,
    points,
    ...readPolygons(object, points.length / 3),
    normals: readElement(childOf(record, 'LayerElementNormal'), 'Normals', 'NormalsIndex', 'NormalIndex'),
    colors: readElement(childOf(record, 'LayerElementColor'), 'Colors', 'ColorIndex'),
    uvs: childrenOf(record, 'LayerElementUV').flatMap((set) => readElement(set, 'UV', 'UVIndex') ?? []),
    materials: readElement(childOf(record, 'LayerElementMaterial'), 'Materials'),
    weights: readWeights(object, points.length / 3, memory),
    ...readShapes(object, isFromBlender),
  }
}
