import { addNode } from '../../add-node'
import { damaged } from '../../file-errors'
import type { MeshData, NodeData } from '../../model-data'
import { isMirror } from '../../transform'
import type { Mesh, SceneNode } from '../file/objects'
import { addTargets, once, warnOfOmission, type Conversion } from './conversion'
import { toMorphs, toNormals, toPositions, toTriangles } from './geometry'
import { toSkin } from './skin'
import { toSurface } from './surface'

/** Positions, normals and uvs. */
const VERTEX_BYTES = 32

function isMirrored({ places }: Conversion, mesh: Mesh): boolean {
  let mirrored = false
  for (let node: SceneNode | undefined = mesh; node; node = places.get(node)!.parent) {
    if (isMirror(places.get(node)!.matrix)) mirrored = !mirrored
  }
  return mirrored
}

/** What all of a mesh's submeshes share. */
function toShape(conversion: Conversion, mesh: Mesh): Omit<MeshData, 'indices' | 'material'> {
  const { label, count, positions, normals } = mesh.vertices
  conversion.budget.spend(count * VERTEX_BYTES * mesh.targets.length, mesh.label)
  if (mesh.targets.some(({ vertices }) => vertices.colors || vertices.uvs.some(Boolean))) {
    warnOfOmission(conversion, 'colours or texture coordinates in its morph targets')
  }
  return {
    positions: once(conversion, `positions ${label}`, () => toPositions(positions!)),
    normals: normals && once(conversion, `normals ${normals.label}`, () => toNormals(normals)),
    morphs: toMorphs(mesh),
    skin: mesh.ranges.length ? toSkin(conversion, mesh) : undefined,
  }
}

/** Puts a lone submesh on the mesh's own node, and several on a child each. */
export function addMesh(conversion: Conversion, mesh: Mesh, frame: number): void {
  const { file, nodes, budget } = conversion
  const { vertices, submeshes, targets } = mesh
  if (submeshes.length === 0) throw damaged(file, `${mesh.label} has no submeshes`)
  const shape = toShape(conversion, mesh)
  const mirrored = isMirrored(conversion, mesh)

  submeshes.forEach(({ strips, appearance }, index) => {
    const perVertex = VERTEX_BYTES * (1 + targets.length) + 6 * (shape.skin?.influences ?? 0)
    budget.spend(vertices.count * perVertex + strips.total * 6 + targets.length * 256, mesh.label)
    // M3G does not draw a submesh that has no appearance, nor does one show that writes no colour.
    const visible = appearance !== undefined && (appearance.compositing?.colorWrite ?? true)
    const child: NodeData = { name: `${nodes[frame].name}_${index}`, parent: frame, visible }
    const node = submeshes.length === 1 && visible ? frame : addNode(nodes, child, file)
    // three.js turns a mirrored mesh's faces round and M3G does not, so files have them turned already.
    const clockwise = (appearance?.polygons?.clockwise ?? false) !== mirrored
    nodes[node].mesh = {
      ...shape,
      ...(appearance ? toSurface(conversion, appearance, vertices, node) : { material: {} }),
      indices: once(conversion, `triangles ${strips.label} ${clockwise}`, () =>
        toTriangles(strips, clockwise),
      ),
    }
    if (!appearance) conversion.warn(`"${file}" has a submesh with no appearance, which is hidden.`)
    if (targets.length === 0) return
    const rest = targets.map((target) => target.weight)
    addTargets(conversion, mesh, node, { 'morph weights': { property: 'morphWeights', rest } })
  })
}
