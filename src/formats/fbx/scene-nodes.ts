import { mat4 } from 'gl-matrix'
import { checkLimit, MAX_BONES } from '../../core/limits'
import { remember } from '../../core/remember'
import type { Budget } from '../budget'
import type { FbxDocument } from './file/document'
import type { FbxObject } from './file/fbx-object'
import { readMesh, type PolygonMesh } from './meshes/mesh'
import { boneOf, inverseBindMatrix, type Weights } from './meshes/skin'
import type { Layout, PlaceMotion } from './nodes/layout'

/** A bone of the rig at rest. Parents come first. */
export interface SceneNode {
  name: string
  /** An index into the nodes, or -1. */
  parent: number
  position: readonly number[]
  quaternion: readonly number[]
  scale: readonly number[]
  /** In the model's space. */
  matrix: number[]
  joint: boolean
  visible: boolean
  /** The file's node whose mesh, materials, light, camera or curve belong here. */
  holder?: FbxObject
  mesh?: PolygonMesh
  /** For each joint that the mesh's weights name: its node, and its inverse bind matrix. */
  joints?: { node: number; inverseBind: number[] }[]
}

const JOINT_TYPES = ['LimbNode', 'Limb', 'Root']

const isJoint = ({ type, outputs }: FbxObject): boolean =>
  JOINT_TYPES.includes(type) || outputs.some(({ object }) => object.type === 'Cluster')

export function readNodes(
  document: FbxDocument,
  layout: Layout,
  rest: PlaceMotion[],
  memory: Budget,
): SceneNode[] {
  const { places } = layout
  checkLimit(`The number of nodes in "${document.file}"`, places.length, MAX_BONES)
  const matrices = layout.matrices(rest)
  const indices = new Map(places.flatMap(({ node, role }, i) => (role === 'node' ? [[node.model, i]] : [])))
  const meshes = new Map<FbxObject, PolygonMesh>()

  function bind({ clusters, hasLoosePoints }: Weights, own: number): SceneNode['joints'] {
    // A joint ends up as a matrix of doubles here, and twice more in the model.
    memory.spend(clusters.length * 512)
    const joints = clusters.map((cluster) => {
      const node = indices.get(boneOf(cluster)!)!
      return { node, inverseBind: inverseBindMatrix(cluster, matrices[node], matrices[own]) }
    })
    return hasLoosePoints ? [...joints, { node: own, inverseBind: Array.from(mat4.create()) }] : joints
  }

  return places.map(({ node: { model }, role, parent, isDrawn }, index) => {
    const { position, quaternion, scale, visibility } = rest[index]
    const [geometry] = isDrawn ? model.inputsOf('Geometry', 'Mesh') : []
    const mesh =
      geometry && remember(meshes, geometry, () => readMesh(geometry, document.isFromBlender, memory))
    return {
      name: role === 'node' ? model.name : `${model.name} (${role})`,
      parent,
      position: position.at(0),
      quaternion: quaternion.at(0),
      scale: scale.at(0),
      matrix: matrices[index],
      joint: role === 'node' && isJoint(model),
      visible: visibility.at(0)[0] > 0,
      holder: isDrawn || (role === 'node' && model.type === 'Camera') ? model : undefined,
      mesh,
      joints: mesh?.weights && bind(mesh.weights, index),
    }
  })
}
