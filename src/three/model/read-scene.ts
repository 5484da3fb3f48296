import { Matrix4, type Bone, type Object3D, type SkinnedMesh } from 'three'
import { SinewError } from '../../core/errors'
import { checkLimit, MAX_BONES } from '../../core/limits'
import { remember } from '../../core/remember'
import { modelSpaceInverses, type SkinBinding } from '../../core/rig/model-space-inverses'
import { Rig, type BoneOptions, type RigOptions } from '../../core/rig/rig'
import { isSkinned, makeSkin, readJoints, type Skin } from './skin'

/** Something that each character needs a scene object for: a mesh, a line, a light, a camera. */
export interface PartSource {
  node: number
  object: Object3D
  skin: Skin | undefined
  /** Where its node rests, in model space. */
  rest: Matrix4
}

const DRAWN = ['isMesh', 'isLine', 'isPoints', 'isSprite', 'isLight', 'isCamera', 'isLOD']

/** All of a scene's nodes, depth first. Unlike `traverse`, it survives deep nesting and cycles. */
export function listNodes(name: string, scene: Object3D): Object3D[] {
  const nodes = new Set<Object3D>()
  for (const pending = [scene]; pending.length > 0;) {
    const node = pending.pop()!
    if (nodes.has(node)) {
      throw new SinewError(
        'invalid-rig',
        `Node "${node.name}" of "${name}" is its own ancestor, or has two parents.`,
      )
    }
    checkLimit(`The number of nodes in "${name}"`, nodes.add(node).size, MAX_BONES)
    for (let i = node.children.length - 1; i >= 0; i--) pending.push(node.children[i])
  }
  return [...nodes]
}

/** A LOD hides its levels as it is drawn, which says nothing of the model. */
export const isShown = ({ visible, parent }: Object3D): boolean => visible || 'isLOD' in Object(parent)

export const authoredName = ({ userData, name }: Object3D): string =>
  [userData.name, userData.originalName, name].find((each) => typeof each === 'string' && each) ?? ''

function toBone(node: Object3D, parent: number, joint: boolean): BoneOptions {
  const [position, quaternion, scale] = [node.position.clone(), node.quaternion.clone(), node.scale.clone()]
  if (!node.matrixAutoUpdate) node.matrix.decompose(position, quaternion, scale)
  return {
    name: authoredName(node),
    alias: node.name,
    parent,
    joint,
    position: position.toArray(),
    quaternion: quaternion.normalize().toArray(),
    scale: scale.toArray(),
  }
}

/** The distinct skins, and the index of each mesh's. A skeleton is read once for each bind matrix, not each mesh. */
function readBindings(
  meshes: SkinnedMesh[],
  indexOf: (bone: Object3D) => number,
): { bindings: SkinBinding[]; bindingOf: Map<Object3D, number> } {
  const bindings: SkinBinding[] = []
  const byContent = new Map<string, number>()
  const read = (mesh: SkinnedMesh): number => {
    const binding = readJoints(mesh, indexOf)
    const content = `${binding.joints.join()} ${binding.inverseBinds.join()}`
    return remember(byContent, content, () => bindings.push({ ...binding, node: indexOf(mesh) }) - 1)
  }
  const bySkeleton = new Map<SkinnedMesh['skeleton'], Map<string, number>>()
  const bindingOf = new Map<Object3D, number>()
  for (const mesh of meshes) {
    const byMatrix = bySkeleton.get(mesh.skeleton) ?? new Map<string, number>()
    const matrix = mesh.bindMatrix.elements.join()
    const index = byMatrix.get(matrix) ?? read(mesh)
    bySkeleton.set(mesh.skeleton, byMatrix.set(matrix, index))
    bindingOf.set(mesh, index)
  }
  return { bindings, bindingOf }
}

/** Reads a scene into a rig with a bone for each node, and the parts that hang on it. */
export function readScene(
  name: string,
  nodes: readonly Object3D[],
  indexOf: (node: Object3D | null) => number,
  humanoid: RigOptions['humanoid'],
): { rig: Rig; parts: PartSource[] } {
  const { bindings, bindingOf } = readBindings(nodes.filter(isSkinned), indexOf)
  const joints = new Set(bindings.flatMap((binding) => [...binding.joints]))
  const bones = nodes.map((node, i) =>
    toBone(node, indexOf(node.parent), (node as Bone).isBone || joints.has(i)),
  )
  const saved = new Rig({ name, bones })
  // The joints below those that a skin binds belong to its skeleton too, and so do those above.
  for (const bone of saved.order) {
    bones[bone].skinned = joints.has(bone) || !!(bones[bone].joint && bones[saved.parents[bone]]?.skinned)
  }
  for (const bone of [...saved.order].reverse()) {
    const parent = bones[saved.parents[bone]]
    if (parent?.joint) parent.skinned ||= bones[bone].skinned
  }
  const inverseBindMatrices = modelSpaceInverses(saved, bindings)
  const rig = new Rig({ name, bones, inverseBindMatrices, humanoid, skins: bindings })
  const skins = bindings.map((binding) => makeSkin(rig, binding.joints, binding.inverseBinds))

  const root = nodes[rig.order[0]]
  const drawn = listNodes(name, root).filter((node) => DRAWN.some((flag) => flag in node))
  const parts = drawn.map((object) => ({
    node: indexOf(object),
    object,
    skin: skins[bindingOf.get(object) ?? -1],
    rest: new Matrix4().fromArray(rig.restMatrices, indexOf(object) * 16),
  }))
  return { rig, parts }
}
