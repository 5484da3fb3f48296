import type {
  BufferAttribute,
  BufferGeometry,
  InterleavedBufferAttribute,
  Mesh,
  Skeleton,
  SkinnedMesh,
} from 'three'
import { SinewError } from '../../core/errors'
import { damaged } from '../../formats/file-errors'
import type { ReadContext } from '../../formats/model-data'
import { weightSetNames } from '../meshes/influences'
import type { ModelOptions } from '../model/model'
import { LARGEST } from './check-sizes'

type Attribute = BufferAttribute | InterleavedBufferAttribute

/** The first vertex with a number that is not finite or is too large, or -1. */
function firstUnusable(attribute: Attribute): number {
  const { count, itemSize, array } = attribute
  const stride = 'data' in attribute ? attribute.data.stride : itemSize
  const offset = 'data' in attribute ? attribute.offset : 0
  for (let vertex = 0; vertex < count; vertex++) {
    for (let c = 0; c < itemSize; c++)
      if (!(Math.abs(array[vertex * stride + offset + c]) <= LARGEST)) return vertex
  }
  return -1
}

function geometryFault(geometry: BufferGeometry, checked: Set<Attribute>): string | undefined {
  const { position } = geometry.attributes
  if (!position) return undefined
  const { count } = position
  if (!Number.isInteger(count) || position.itemSize !== 3) return 'positions that are not in threes'
  const short = Object.entries(geometry.attributes).find(([, attribute]) => attribute.count < count)
  if (short) return `${count} vertices but ${short[1].count} of "${short[0]}"`
  const morph = Object.values(geometry.morphAttributes)
    .flat()
    .find((target) => target.count < count)
  if (morph) return `${count} vertices but a morph target with ${morph.count}`
  for (const attribute of [position, ...(geometry.morphAttributes.position ?? [])]) {
    const vertex = checked.has(attribute) ? -1 : firstUnusable(attribute)
    if (vertex >= 0) return `a position that is too large or not a finite number at vertex ${vertex}`
    checked.add(attribute)
  }
  for (const index of geometry.index?.array ?? []) {
    if (!(index >= 0 && index < count)) return `a face with vertex ${index}, but only ${count} vertices`
  }
  return undefined
}

function skinFault(
  { geometry, skeleton, bindMatrix }: SkinnedMesh,
  checked: Set<Skeleton>,
): string | undefined {
  if (!skeleton) return 'joint weights but no skin'
  const matrices = checked.has(skeleton) ? [bindMatrix] : [bindMatrix, ...skeleton.boneInverses]
  checked.add(skeleton)
  if (!matrices.every(({ elements }) => elements.every((value) => Math.abs(value) <= LARGEST)))
    return 'a bind matrix that is too large or not finite'
  const size = skeleton.bones.length
  for (let set = 0; geometry.hasAttribute(weightSetNames(set)[1]); set++) {
    const [joints, weights] = weightSetNames(set).map((name) => geometry.getAttribute(name))
    if (joints?.itemSize !== 4 || weights.itemSize !== 4) return 'joints and weights that are not in fours'
    for (let vertex = 0; vertex < Math.min(weights.count, joints.count); vertex++) {
      for (let c = 0; c < 4; c++) {
        const weight = weights.getComponent(vertex, c)
        const joint = joints.getComponent(vertex, c)
        if (!Number.isFinite(weight)) return `a weight of ${weight} at vertex ${vertex}`
        if (joint >= 0 && joint < size && Number.isInteger(joint)) continue
        if (weight !== 0) return `vertex ${vertex} on joint ${joint}, but only ${size} joints`
        // Some exporters pad with 255. Unweighted it is harmless, but skinning still reads the joint.
        joints.setComponent(vertex, c, 0)
      }
    }
  }
  return undefined
}

/** Refuses meshes that would read out of range or draw NaN, and a model with nothing in it. */
export function checkScene({ scene, animations, clips }: ModelOptions, { name, warn }: ReadContext): void {
  const checked = new Set<Attribute>()
  const skeletons = new Set<Skeleton>()
  let useful = false
  scene.traverse((node) => {
    const { geometry } = node as Partial<Mesh>
    useful ||= 'isBone' in node || Boolean(geometry?.attributes.position?.count)
    if (!geometry) return
    const fault =
      geometryFault(geometry, checked) ??
      ('isSkinnedMesh' in node ? skinFault(node as SkinnedMesh, skeletons) : undefined)
    if (fault) throw damaged(name, `mesh "${node.name}" has ${fault}`)
  })
  if (!useful && scene.children.length === 0) {
    throw new SinewError(
      'corrupt-file',
      `"${name}" is empty: it has no meshes, bones or nodes. Export it again.`,
    )
  }
  if (!useful && !clips && !animations?.length)
    warn(`"${name}" has no meshes, bones or clips, so it draws nothing.`)
}
