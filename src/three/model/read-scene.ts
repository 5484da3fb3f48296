import { Matrix4, type Bone, type Object3D } from 'three'
import { SinewError } from '../../core/errors'
import { checkLimit, MAX_BONES } from '../../core/limits'
import { Rig, type BoneOptions, type RigOptions } from '../../core/rig/rig'
import { isSameSkin, isSkinned, makeSkin, readJoints, type Skin } from './skin'

/** Something that each character needs a scene object for: a mesh, a line, a light, a camera. */
export interface PartSource {
  node: number
  object: Object3D
  skin: Skin | undefined
}

const DRAWN = ['isMesh', 'isLine', 'isPoints', 'isSprite', 'isLight', 'isCamera']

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

/**
 * Inverse bind matrices for the whole rig. A skin's start from its mesh's space, which may be any size and
 * way up, so they are moved to model space by keeping the skin's topmost joint where it rests.
 */
function modelSpaceInverses(rig: Rig, skins: Omit<Skin, 'bones'>[]): number[][] {
  const inverses: number[][] = []
  const places = new Map(Array.from(rig.order, (bone, place) => [bone, place]))
  for (const { joints, inverseBinds } of skins) {
    const place = (i: number): number => places.get(joints[i]) ?? Infinity
    const top = joints.reduce((best, _, i) => (place(i) < place(best) ? i : best), 0)
    if (joints[top] < 0) continue
    const inverseOf = (i: number): Matrix4 => new Matrix4().fromArray(inverseBinds, i * 16)
    const toMesh = new Matrix4().fromArray(rig.restMatrix(joints[top])).multiply(inverseOf(top)).invert()
    joints.forEach((joint, i) => joint >= 0 && (inverses[joint] ??= inverseOf(i).multiply(toMesh).elements))
  }
  // A node that no skin binds keeps its rest transform under its parent.
  for (const bone of rig.order) {
    const parent = rig.parents[bone]
    const inverse = new Matrix4().fromArray(rig.inverseBindMatrices, bone * 16)
    if (parent >= 0) {
      inverse
        .multiply(new Matrix4().fromArray(rig.restMatrix(parent)))
        .multiply(new Matrix4().fromArray(inverses[parent]))
    }
    inverses[bone] ??= inverse.elements
  }
  return inverses
}

/** Reads a scene into a rig with a bone for each node, and the parts that hang on it. */
export function readScene(
  name: string,
  nodes: readonly Object3D[],
  indexOf: (node: Object3D | null) => number,
  humanoid: RigOptions['humanoid'],
): { rig: Rig; parts: PartSource[] } {
  const bindings: Omit<Skin, 'bones'>[] = []
  const bindingOf = new Map<Object3D, number>()
  for (const mesh of nodes.filter(isSkinned)) {
    const binding = readJoints(mesh, indexOf)
    const known = bindings.findIndex((each) => isSameSkin(each, binding))
    bindingOf.set(mesh, known >= 0 ? known : bindings.push(binding) - 1)
  }
  const joints = new Set(bindings.flatMap((binding) => [...binding.joints]))
  const bones = nodes.map((node, i) =>
    toBone(node, indexOf(node.parent), (node as Bone).isBone || joints.has(i)),
  )
  const inverseBindMatrices = modelSpaceInverses(new Rig({ name, bones }), bindings)
  const rig = new Rig({ name, bones, inverseBindMatrices, humanoid })
  const skins = bindings.map((binding) => makeSkin(rig, binding.joints, binding.inverseBinds))

  const root = nodes[rig.order[0]]
  const drawn = listNodes(name, root).filter((node) => DRAWN.some((flag) => flag in node))
  const parts = drawn.map((object) => ({
    node: indexOf(object),
    object,
    skin: skins[bindingOf.get(object) ?? -1],
  }))
  return { rig, parts }
}
