import { Bone, Group, Matrix4, Skeleton, type Object3D, type SkinnedMesh } from 'three'
import { Clip } from '../../../core/clip'
import { remember } from '../../../core/remember'
import type { ModelData, NodeData, ReadContext, SkinData } from '../../../formats/model-data'
import type { ModelOptions } from '../../model/model'
import { byParts } from '../../node-rules/by-parts'
import { nodeRules } from '../../node-rules/node-rules'
import { buildMaterials } from './build-materials'
import { buildMesh, type Attributes } from './build-mesh'
import { checkData } from './check-data'
import { buildCamera, buildLight } from './lights-and-cameras'

function describe(object: Object3D, node: NodeData): Object3D {
  object.name = node.alias ?? node.name
  if (node.alias) object.userData.name = node.name
  object.position.fromArray(node.position ?? [0, 0, 0])
  object.quaternion.fromArray(node.quaternion ?? [0, 0, 0, 1]).normalize()
  object.scale.fromArray(node.scale ?? [1, 1, 1])
  object.visible = node.visible ?? true
  if (node.alpha !== undefined) object.userData.alpha = node.alpha
  if (node.billboard) object.userData.billboard = node.billboard
  if (node.userId !== undefined) object.userData.userId = node.userId
  return object
}

/** Meshes whose joints and matrices are equal get one skeleton, and so one palette. */
function bindSkins(nodes: NodeData[], objects: Object3D[]): void {
  // Meshes often hold the very same arrays, so each array is spelled out once.
  const idsByArray = new Map<ArrayLike<number>, number>()
  const idsByText = new Map<string, number>()
  const idOf = (array: ArrayLike<number>): number =>
    remember(idsByArray, array, () => remember(idsByText, Array.from(array).join(), () => idsByText.size))
  const toSkeleton = ({ joints, inverseBindMatrices }: SkinData): Skeleton =>
    new Skeleton(
      joints.map((joint) => objects[joint] as Bone),
      joints.map((_, i) => new Matrix4().fromArray(inverseBindMatrices, i * 16)),
    )

  const skeletons = new Map<string, Skeleton>()
  nodes.forEach(({ mesh }, index) => {
    if (!mesh?.skin) return
    const key = `${idOf(mesh.skin.joints)} ${idOf(mesh.skin.inverseBindMatrices)}`
    const skeleton = skeletons.get(key) ?? toSkeleton(mesh.skin)
    skeletons.set(key, skeleton)
    const skinned = objects[index] as SkinnedMesh
    skinned.bind(skeleton, new Matrix4())
  })
}

/** Makes three.js objects of a reader's data. Node indices stay the rig's; the scene itself comes last. */
export async function buildModel(data: ModelData, context: ReadContext): Promise<ModelOptions> {
  checkData(data, context.name)
  const materials = await buildMaterials(
    data.nodes.flatMap((node) => node.mesh ?? []),
    context,
  )
  const attributes: Attributes = new Map()
  const create = ({ mesh, light, camera, joint }: NodeData): Object3D => {
    if (mesh) return buildMesh(mesh, materials.get(mesh)!, attributes)
    if (light) return buildLight(light)
    if (camera) return buildCamera(camera)
    return joint ? new Bone() : new Group()
  }

  const scene = new Group()
  const objects = data.nodes.map((node) => describe(create(node), node))
  const lightTargets = objects.flatMap((object) => object.children)
  data.nodes.forEach(({ parent }, index) => (objects[parent] ?? scene).add(objects[index]))
  bindSkins(data.nodes, objects)
  scene.updateMatrixWorld()

  const clips: ModelOptions['clips'] = (rig) =>
    data.clips.map((clip, index) =>
      typeof clip === 'function'
        ? clip(rig)
        : new Clip({ ...clip, name: clip.name || `animation_${index}`, rig }),
    )
  return {
    scene,
    nodes: [...objects, ...lightTargets, scene],
    clips: data.clips.length > 0 ? clips : undefined,
    poses: data.poses,
    constraints: data.hierarchy === 'parts' ? byParts : nodeRules(data.nodes),
    activeCamera: objects[data.activeCamera ?? -1],
  }
}
