import type { Mesh, Object3D } from 'three'
import type { GltfJson } from '../loading/gltf/gltf-json'

/** The objects that three's loader made of one glTF node. */
export interface NodeObjects {
  object: Object3D
  /** One for each primitive, in order. Lines and points count too. */
  meshes: Mesh[]
  camera?: Object3D
  light?: Object3D
}

/** Finds objects by what the file calls them. Nodes outside the scene have no entry. */
export interface SceneIndex {
  json: GltfJson
  nodes: Map<number, NodeObjects>
  /** The meshes that use each material. */
  materialUsers: Map<number | undefined, Mesh[]>
}

/** The index of a scene whose nodes' objects are known. */
export function indexObjects(objects: Map<number, Object3D>, json: GltfJson): SceneIndex {
  const isNode = new Set(objects.values())
  const partsOf = (object: Object3D): Object3D[] => [
    object,
    ...object.children.filter((child) => !isNode.has(child)).flatMap(partsOf),
  ]
  const index: SceneIndex = { json, nodes: new Map(), materialUsers: new Map() }
  for (const [node, object] of objects) {
    const parts = partsOf(object)
    const meshes = parts.filter((part) => 'geometry' in part) as Mesh[]
    const [camera, light] = ['isCamera', 'isLight'].map((mark) => parts.find((part) => mark in part))
    index.nodes.set(node, { object, meshes, camera, light })
    json.meshes?.[json.nodes?.[node].mesh ?? -1]?.primitives.forEach(({ material }, primitive) => {
      const users = index.materialUsers.get(material) ?? []
      if (meshes[primitive]) users.push(meshes[primitive])
      index.materialUsers.set(material, users)
    })
  }
  return index
}
