import { checkLimit } from '../../../core/limits'
import { addNode } from '../../add-node'
import { Budget } from '../../budget'
import type { MeshData, ReadContext } from '../../model-data'
import { pickRows } from '../../pick-rows'
import type { Hierarchy } from '../frames'
import type { DataObject } from '../syntax/data-object'
import type { References } from '../syntax/references'
import { groupFaces } from './face-groups'
import { Materials } from './materials'
import { readPolygons } from './polygons'
import { readSkin, type Skin } from './skin'
import { toTriangles, turnOver } from './triangles'

/** Each skinned mesh may need a palette of its own, and a reference repeats one for a few bytes. */
const MAX_SKIN_JOINTS = 65_536

/** A Mesh, as one part for each of its materials. */
interface Parts {
  parts: MeshData[]
  skin?: Skin
}

/**
 * Moves the reflection out of a skin and into its vertices, which leaves the posed mesh as it was. Normals
 * that are computed from the unposed faces would otherwise point inwards.
 */
function unmirror(positions: Float64Array, skin: Skin): void {
  for (let at = 0; at < positions.length; at += 3) positions[at] = -positions[at]
  skin.inverseBindMatrices = Array.from(skin.inverseBindMatrices, (value, i) => (i % 16 < 4 ? -value : value))
}

function sizeOf({ positions, normals, uvs, colors, indices, skin }: MeshData): number {
  const lists = [positions, normals, uvs, colors, indices, skin?.indices, skin?.weights]
  return lists.reduce((sum, list) => sum + (list?.byteLength ?? 0), 0)
}

/** Adds a node for each material of each mesh. */
export async function addMeshes(
  hierarchy: Hierarchy,
  references: References,
  context: ReadContext,
): Promise<void> {
  const { nodes, frames } = hierarchy
  const materials = new Materials(references, context)

  const readParts = (mesh: DataObject): Parts => {
    const polygons = readPolygons(mesh, references, context)
    const skin = readSkin(references.all(mesh, 'SkinWeights'), polygons.positions.length / 3, frames, context)
    if (skin?.mirrored && !polygons.normals) unmirror(polygons.positions, skin)
    const parts = groupFaces(mesh, polygons, references, context).map(([material, faces]): MeshData => {
      const { sources, ...triangles } = toTriangles(polygons, faces)
      return {
        ...triangles,
        material: materials.get(material, !!polygons.colors),
        skin: skin && {
          joints: skin.joints,
          inverseBindMatrices: skin.inverseBindMatrices,
          influences: skin.influences,
          indices: pickRows(skin.indices, skin.influences, sources),
          weights: pickRows(skin.weights, skin.influences, sources),
        },
      }
    })
    return { parts, skin }
  }

  const made = new Map<DataObject, Parts>()
  const budget = new Budget(`The size in bytes of the meshes in "${context.name}"`)
  let skinJoints = 0
  for (const { mesh, frame } of hierarchy.meshes) {
    const { parts, skin } = made.get(mesh) ?? readParts(mesh)
    made.set(mesh, { parts, skin })
    skinJoints += skin?.joints.length ?? 0
    checkLimit(`The number of bones summed over the meshes of "${context.name}"`, skinJoints, MAX_SKIN_JOINTS)
    const name = mesh.name.text || (nodes[frame.node]?.name ?? '')
    const ownFrame = frame.node < 0 ? nodes.length : frame.node
    const joints = skin?.usesOwnFrame ? [...skin.joints, ownFrame] : skin?.joints
    if (skin?.usesOwnFrame && frame.node < 0) addNode(nodes, { name: '', parent: -1 }, context.name)

    parts.forEach((part, i) => {
      // A reference repeats a mesh for a few bytes each time.
      budget.spend(sizeOf(part))
      // three.js turns over the faces of a mesh under a reflection, and Direct3D does not. A skinned mesh
      // takes nothing from its frame, so it goes to the top; a rigid one is turned over in advance.
      if (part.skin && joints) part = { ...part, skin: { ...part.skin, joints } }
      else if (frame.mirrored) part = { ...part, indices: turnOver(part.indices) }
      const parent = skin ? -1 : frame.node
      addNode(nodes, { name: i ? `${name}_${i}` : name, parent, mesh: part }, context.name)
    })
  }
  await materials.fetchTextures()
}
