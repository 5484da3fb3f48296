import {
  AmbientLight,
  Bone,
  Group,
  Matrix4,
  PropertyBinding,
  Skeleton,
  SkinnedMesh,
  type Object3D,
} from 'three'
import { Clip } from '../../../core/clip'
import { Budget } from '../../../formats/budget'
import type { FbxObject } from '../../../formats/fbx/file/fbx-object'
import { readFbx } from '../../../formats/fbx/index'
import type { SceneNode } from '../../../formats/fbx/scene-nodes'
import type { ReadContext } from '../../../formats/model-data'
import type { ModelOptions } from '../../model/model'
import { buildCurve } from './build-curve'
import { FbxMeshes } from './build-meshes'
import { buildCamera, buildLight } from './lights-and-cameras'
import { FbxMaterials } from './materials'
import { statedColor, statedNumber } from './stated'
import { FbxTextures } from './textures'

const Z_AXIS = 2

/** The light, camera or curve that a node holds, if it holds one that can be shown. */
function buildAttribute(holder: FbxObject, context: ReadContext, memory: Budget): Object3D | undefined {
  const [attribute] = holder.inputsOf('NodeAttribute')
  if (attribute && holder.type === 'Light') return buildLight(attribute, context)
  if (attribute && holder.type === 'Camera') return buildCamera(attribute, context)
  const [curve] = holder.inputsOf('Geometry', 'NurbsCurve')
  const line = curve && buildCurve(curve, memory)
  if (curve && !line) context.warn(`In "${context.name}", the curve "${holder.name}" has unusable knots.`)
  return line
}

function describe(object: Object3D, node: SceneNode): Object3D {
  object.name = PropertyBinding.sanitizeNodeName(node.name)
  object.userData.originalName = node.name
  object.position.fromArray(node.position)
  object.quaternion.fromArray(node.quaternion)
  object.scale.fromArray(node.scale)
  object.visible = node.visible
  return object
}

function bindSkin(mesh: SkinnedMesh, joints: NonNullable<SceneNode['joints']>, objects: Object3D[]): void {
  const bones = joints.map(({ node }) => objects[node] as Bone)
  const inverses = joints.map(({ inverseBind }) => new Matrix4().fromArray(inverseBind))
  mesh.bind(new Skeleton(bones, inverses), new Matrix4())
}

/** The model's root, with Y up. Where one group holds everything already, that is the root. */
function finishScene(top: Group, settings: FbxObject): Object3D {
  const ambient = statedColor(settings, 'AmbientColor')
  if (ambient && ambient.r + ambient.g + ambient.b > 0) top.add(new AmbientLight(ambient, 1))
  const isZUp = statedNumber(settings, 'UpAxis') === Z_AXIS
  if (isZUp) top.rotation.x = -Math.PI / 2
  const [first, second] = top.children
  const scene = first instanceof Group && !second && !isZUp ? first.removeFromParent() : top
  const unitScaleFactor = statedNumber(settings, 'UnitScaleFactor')
  if (unitScaleFactor) scene.userData.unitScaleFactor = unitScaleFactor
  scene.updateMatrixWorld()
  return scene
}

/** Opens binary and text FBX. Names, vertex order and materials are those that three's own loader gives. */
export async function openFbx(bytes: Uint8Array, context: ReadContext): Promise<ModelOptions> {
  const memory = new Budget(`The size in bytes of the meshes of "${context.name}"`)
  const { document, nodes, clips } = readFbx(bytes, context, memory)
  const textures = new FbxTextures(document, context)
  const meshes = new FbxMeshes(new FbxMaterials(textures, context), memory)

  const objects = nodes.map((node) => {
    const { holder, mesh, joint } = node
    const held = holder && (mesh ? meshes.build(holder, mesh) : buildAttribute(holder, context, memory))
    return describe(held ?? (joint ? new Bone() : new Group()), node)
  })
  const top = new Group()
  nodes.forEach(({ parent, joints }, index) => {
    const object = objects[index]
    const holder = objects[parent] ?? top
    holder.add(object)
    if (joints && object instanceof SkinnedMesh) bindSkin(object, joints, objects)
  })
  await textures.fill()

  return {
    scene: finishScene(top, document.settings),
    clips:
      clips.length === 0
        ? undefined
        : (rig, _, indexOf) =>
            clips.map(({ channels, ...clip }) => {
              const bound = channels.map((each) => ({
                ...each,
                target: indexOf(objects[Number(each.target)]),
              }))
              return new Clip({ ...clip, rig, channels: bound })
            }),
  }
}
