import type { Object3D } from 'three'
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js'
import { indexObjects, type SceneIndex } from '../../model/index-objects'
import type { GltfJson } from './gltf-json'

export type { NodeObjects, SceneIndex } from '../../model/index-objects'

export async function indexScene(gltf: GLTF, json: GltfJson): Promise<SceneIndex> {
  const objects = new Map<number, Object3D>()
  const inScene = new Set(json.scenes?.[0].nodes)
  for (const index of inScene) {
    objects.set(index, (await gltf.parser.getDependency('node', index)) as Object3D)
    for (const child of json.nodes?.[index].children ?? []) inScene.add(child)
  }
  return indexObjects(objects, json)
}
