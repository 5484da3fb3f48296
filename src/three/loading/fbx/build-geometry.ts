import { BufferAttribute, BufferGeometry, Matrix3, Matrix4 } from 'three'
import type { Budget } from '../../../formats/budget'
import type { LayerElement, PolygonMesh } from '../../../formats/fbx/meshes/mesh'
import type { Shape } from '../../../formats/fbx/meshes/shapes'
import { pickRows } from '../../../formats/pick-rows'
import { toLinear } from '../../../formats/srgb'
import { setSkinWeights } from '../skin-weights'
import { triangulate, turnOver, type Triangles } from './triangulate'

const IDENTITY = new Matrix4()

/** An element's value at each vertex. Exporters mark a missing uv with -1, and leave NaN in flat faces: both are 0. */
function spread(
  { by, values, rows }: LayerElement,
  triangles: Triangles,
  size: number,
  stride = size,
): Float32Array {
  const count = triangles.corner.length
  const entries = by === 'mesh' ? new Uint32Array(count) : triangles[by]
  const out = new Float32Array(count * size)
  for (let vertex = 0; vertex < count; vertex++) {
    const from = (rows ? rows[entries[vertex]] : entries[vertex]) * stride
    if (!(from >= 0 && from + size <= values.length)) continue
    for (let i = 0; i < size; i++) out[vertex * size + i] = values[from + i] || 0
  }
  return out
}

function addGroups(geometry: BufferGeometry, materials: Float32Array): void {
  for (let start = 0, end = 1; end <= materials.length; end++) {
    if (materials[end] === materials[start]) continue
    geometry.addGroup(start, end - start, Math.max(0, materials[start] | 0))
    start = end
  }
}

function toMorphTarget(shape: Shape, mesh: PolygonMesh, { point }: Triangles): BufferAttribute {
  const offsets = new Float32Array(mesh.points.length)
  for (let i = 0; i < shape.points.length; i++) {
    const share = shape.mask ? shape.mask[i] / 100 : 1
    for (let axis = 0; axis < 3; axis++)
      offsets[shape.points[i] * 3 + axis] += shape.offsets[i * 3 + axis] * share
  }
  return Object.assign(new BufferAttribute(pickRows(offsets, 3, point), 3), { name: shape.name })
}

function bytesOf({ corners, points, uvs, shapes, weights }: PolygonMesh): number {
  const vertexBytes =
    48 + uvs.length * 8 + shapes.length * 12 + Math.ceil((weights?.influences ?? 0) / 4) * 24
  return (corners.length * 1.5 + points.length / 3) * vertexBytes
}

/** A mesh as unindexed triangles, with its node's geometric transform applied to them. */
export function buildGeometry(mesh: PolygonMesh, transform: Matrix4, memory: Budget): BufferGeometry {
  const { object, normals, colors, uvs, materials, weights, shapes } = mesh
  memory.spend(Math.round(bytesOf(mesh)), `the ${object.place}`)
  const triangles = transform.determinant() < 0 ? turnOver(triangulate(mesh)) : triangulate(mesh)
  const geometry = new BufferGeometry()
  const set = (name: string, values: Float32Array | Uint16Array, size: number): void =>
    void geometry.setAttribute(name, new BufferAttribute(values, size))

  geometry.name = object.name
  if (weights) {
    // Weights are ranked once for each point, and then copied to its vertices.
    setSkinWeights(geometry, weights)
    for (const [name, { array }] of Object.entries(geometry.attributes)) {
      set(name, pickRows(array as Float32Array | Uint16Array, 4, triangles.point), 4)
    }
  }
  set('position', pickRows(new Float32Array(mesh.points), 3, triangles.point), 3)
  if (normals) set('normal', spread(normals, triangles, 3), 3)
  if (colors) set('color', spread(colors, triangles, 3, 4).map(toLinear), 3)
  uvs.forEach((element, index) => set(`uv${index || ''}`, spread(element, triangles, 2), 2))
  if (materials && materials.by !== 'mesh') addGroups(geometry, spread(materials, triangles, 1))

  const targets = shapes.map((shape) => toMorphTarget(shape, mesh, triangles))
  if (targets.length > 0) {
    geometry.morphAttributes.position = targets
    geometry.morphTargetsRelative = true
  }
  if (!transform.equals(IDENTITY)) {
    const linear = new Matrix3().setFromMatrix4(transform)
    for (const target of targets) target.applyMatrix3(linear)
    geometry.applyMatrix4(transform)
  }
  return geometry
}
