import { Matrix4, type Mesh, type Object3D, type SkinnedMesh } from 'three'
import { SinewError } from '../../core/errors'
import { warn } from '../../core/logger'
import type { Rig } from '../../core/rig/rig'
import { listNames } from '../../core/unknown-name'
import type { Part } from '../meshes/part'
import { isDrawable } from '../meshes/plain-mesh'
import { takeOver } from '../meshes/posed-mesh'
import type { Model } from '../model/model'
import { authoredName, type PartSource } from '../model/read-scene'
import { isSameSkin, makeSkin, readJoints, type Bound, type Skin } from '../model/skin'
import { followParts } from '../properties/follow-materials'
import type { Character } from './character'
import { rigidToSkinned, selfBound } from './rigid-to-skinned'
import { WornMeshes } from './worn-meshes'

const skins = /* @__PURE__ */ new WeakMap<Rig, Skin[]>()

/** One skin for equal joints and matrices, so that meshes that match share a palette and its tables. */
function sharedSkin({ rig, model }: Character, binding: Omit<Skin, 'bones'>): Skin {
  const known = skins.get(rig) ?? []
  const own = model.parts.flatMap((part) => part.skin ?? [])
  const same = [...own, ...known].find((skin) => isSameSkin(skin, binding))
  if (!same) skins.set(rig, [makeSkin(rig, binding.joints, binding.inverseBinds), ...known])
  return same ?? skins.get(rig)![0]
}

/** A mesh's skin on the character's bones of the same names. A bone of the outfit's own rides on its parent. */
export function skinByName(character: Character, mesh: Bound): Skin {
  const { rig } = character
  const find = (node: Object3D): number => (node.name ? rig.find(authoredName(node)) : -1)
  const binding = readJoints(mesh, find)
  const missing = mesh.skeleton.bones.filter((bone, joint) => {
    const matrix = new Matrix4().fromArray(binding.inverseBinds, joint * 16)
    for (let node: Object3D | null = bone; node && binding.joints[joint] < 0; node = node.parent) {
      binding.joints[joint] = find(node)
      if (binding.joints[joint] < 0)
        matrix.premultiply(new Matrix4().compose(node.position, node.quaternion, node.scale))
    }
    binding.inverseBinds.set(matrix.elements, joint * 16)
    return bone && binding.joints[joint] < 0
  })
  if (missing.length === 0) return sharedSkin(character, binding)
  const cause = `Mesh "${mesh.name}" is bound to bones that "${rig.name}" lacks: ${listNames(missing.map(authoredName))}`
  throw new SinewError('unmapped-rig', `${cause}. Export both with the same skeleton.`)
}

/** Whether a node hangs, however far down, on one that is named as a joint of the rig. */
function hangsOnJoint(rig: Rig, node: Object3D | null): boolean {
  while (node && !(node.name && rig.joints[rig.find(authoredName(node))])) node = node.parent
  return node !== null
}

/** An outfit's skinned meshes, and the rigid ones that hang on the character's bones. Warns of the rest. */
function wearableMeshes(rig: Rig, outfit: Model): PartSource[] {
  const worn = outfit.parts.filter(
    ({ skin, object }) => skin ?? (isDrawable(object) && hangsOnJoint(rig, object)),
  )
  if (worn.length === 0) {
    const cause = `"${outfit.name}" has no skinned mesh to wear, and none on a bone of "${rig.name}"`
    throw new SinewError('invalid-value', `${cause}. Hang it on a bone instead.`)
  }
  const left = outfit.parts.filter((part) => 'geometry' in part.object && !worn.includes(part))
  if (left.length > 0) {
    const names = listNames(left.map(({ object }) => object.name))
    warn(`Parts of "${outfit.name}" are not worn, being no mesh on a bone of "${rig.name}": ${names}.`)
  }
  return worn
}

function putOn({ renderer }: Character, mesh: PartSource, skin: Skin): Part {
  if (mesh.skin) return renderer.addPart(-1, { ...mesh, skin })
  const object = rigidToSkinned(mesh.object as Mesh, mesh.rest)
  return renderer.addPart(-1, { ...mesh, object, skin })
}

/**
 * Puts another model's meshes on a character: the skinned ones, and rigid ones that hang on its bones. Tracks may name
 * them. Returns what takes them off.
 */
export function wear(character: Character, outfit: Model): () => void {
  character.checkAlive()
  const { renderer } = character
  const meshes = wearableMeshes(character.rig, outfit)
  // All are matched first, so that nothing is put on if one of them can't be.
  const bound = meshes.map(({ skin, object }) =>
    skinByName(character, skin ? (object as SkinnedMesh) : selfBound(object)),
  )
  const parts = meshes.map((mesh, i) => putOn(character, mesh, bound[i]))
  const worn = new WornMeshes(character, parts)
  character.features = [...character.features, worn]
  followParts(character)
  character.restructure()
  return () => {
    character.features = character.features.filter((each) => each !== worn)
    for (const part of parts.splice(0)) renderer.removePart(part)
    followParts(character)
    character.restructure()
  }
}

/**
 * Makes a skinned mesh that the program made follow a character: by bone name if it has a skeleton, and else
 * with its skin indices counting the rig's bones. Returns what undoes it.
 */
export function adoptMesh(character: Character, mesh: SkinnedMesh): () => void {
  const { rig, renderer } = character
  if (!mesh.geometry.hasAttribute('skinIndex') || !mesh.geometry.hasAttribute('skinWeight')) {
    throw new SinewError(
      'invalid-value',
      `Skinned mesh "${mesh.name}" has no skinIndex and skinWeight attributes. Add them to its geometry.`,
    )
  }
  const joints = rig.parents.map((_, bone) => bone)
  const skin = mesh.skeleton
    ? skinByName(character, mesh)
    : sharedSkin(character, { joints, inverseBinds: rig.inverseBindMatrices })
  const part = renderer.enlist(-1, mesh, skin)
  const undo = takeOver(mesh, part, renderer.onCpu)
  return () => {
    renderer.removePart(part)
    undo()
  }
}
