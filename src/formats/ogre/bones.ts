import { mat4, quat, vec3 } from 'gl-matrix'
import { orderBones } from '../../core/rig/bone-order'
import { damaged } from '../file-errors'
import type { NodeData, SkinData } from '../model-data'
import type { Transform } from '../transform'
import type { OgreSkeleton } from './ogre-data'

/** A skeleton's bones as a model's first nodes. */
export interface Bones {
  file: string
  nodes: (NodeData & Transform)[]
  /** From a bone's handle to its node. */
  indices: Map<number, number>
  /** The bind pose in model space. */
  bind: Transform[]
}

export function unitQuaternion(quaternion: number[]): number[] {
  const length = quat.length(quaternion)
  return length > 0 ? quaternion.map((value) => value / length) : [0, 0, 0, 1]
}

/** Ogre carries rotation and scale down the hierarchy separately. */
function derive(parent: Transform, local: Transform): Transform {
  const derived: Transform = { position: [], quaternion: [], scale: [] }
  vec3.multiply(derived.position, parent.scale, local.position)
  vec3.transformQuat(derived.position, derived.position, parent.quaternion)
  vec3.add(derived.position, derived.position, parent.position)
  quat.multiply(derived.quaternion, parent.quaternion, local.quaternion)
  vec3.multiply(derived.scale, parent.scale, local.scale)
  return derived
}

export function toBones({ file, bones }: OgreSkeleton): Bones {
  if (bones.length === 0) throw damaged(file, 'it has no bones')
  const indices = new Map(bones.map((bone, index) => [bone.handle, index]))
  const nodes = bones.map(({ name, handle, parent: above, position, quaternion, scale }, index) => {
    if (indices.get(handle) !== index) throw damaged(file, `bone "${name}" shares the handle ${handle}`)
    const parent = above === undefined ? -1 : indices.get(above)
    if (parent === undefined) throw damaged(file, `the parent of "${name}" is bone ${above}, which it lacks`)
    return { name, parent, position, quaternion: unitQuaternion(quaternion), scale, joint: true }
  })
  const bind: Transform[] = [...nodes]
  const names = nodes.map((node) => node.name)
  const parents = Int32Array.from(nodes, (node) => node.parent)
  for (const bone of orderBones(file, names, parents)) {
    if (parents[bone] >= 0) bind[bone] = derive(bind[parents[bone]], nodes[bone])
  }
  return { file, nodes, indices, bind }
}

/** Whether any of these scales, three numbers each, is uneven by more than an exporter's rounding. */
export function isUneven(scales: ArrayLike<number>): boolean {
  for (let at = 0; at < scales.length; at += 3) {
    const spread = Math.abs(scales[at + 1] - scales[at]) + Math.abs(scales[at + 2] - scales[at])
    if (spread > 1e-4 * Math.abs(scales[at])) return true
  }
  return false
}

export type Palette = Pick<SkinData, 'joints' | 'inverseBindMatrices'>

/**
 * The joints that skins follow, one for each bone. Ogre stretches vertices along the model's axes in the bind
 * pose, not the bone's. So where scales are uneven (`byParts`), each bone gets a child, added to `nodes`, that
 * undoes its bind rotation and scale: derived by parts, that child's matrix is Ogre's.
 */
export function toPalette(bones: Bones, nodes: NodeData[], byParts: boolean): Palette {
  const inverseBindMatrices = new Float64Array(bones.bind.length * 16)
  const joints = bones.bind.map(({ position, quaternion, scale }, bone) => {
    const inverse = inverseBindMatrices.subarray(bone * 16, bone * 16 + 16)
    const undo = {
      quaternion: quat.conjugate([], quaternion),
      scale: scale.map((value) => (value === 0 ? 1 : 1 / value)),
    }
    if (byParts) mat4.identity(inverse)
    else mat4.multiply(inverse, mat4.fromScaling([], undo.scale), mat4.fromQuat([], undo.quaternion))
    mat4.translate(inverse, inverse, vec3.negate([], position))
    return byParts ? nodes.push({ name: `${nodes[bone].name}_skin`, parent: bone, ...undo }) - 1 : bone
  })
  return { joints, inverseBindMatrices }
}
