import { checkLimit, MAX_BONES, MAX_FILE_BYTES } from '../../../core/limits'
import { orderBones } from '../../../core/rig/bone-order'
import { damaged } from '../../../formats/file-errors'
import { meshoptRange, type GltfJson } from './gltf-json'

const COMPONENT_BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 }
const COMPONENTS: Record<string, number> = {
  SCALAR: 1,
  VEC2: 2,
  VEC3: 3,
  VEC4: 4,
  MAT2: 4,
  MAT3: 9,
  MAT4: 16,
}

type Listed =
  'nodes' | 'meshes' | 'skins' | 'cameras' | 'accessors' | 'bufferViews' | 'buffers' | 'materials' | 'scenes'

/** Throws unless `index` is left out or names an entry of the list. */
export function checkIndex(
  json: GltfJson,
  file: string,
  user: string,
  list: Listed,
  index: number | undefined,
): void {
  if (index === undefined || (Number.isInteger(index) && json[list]?.[index])) return
  throw damaged(file, `${user} refers to ${list}[${index}], but there are ${json[list]?.length ?? 0}`)
}

const isCount = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0

function checkData(json: GltfJson, file: string): void {
  let unpacked = 0
  json.bufferViews?.forEach((view, index) => {
    const packed = meshoptRange(view)
    const { buffer = -1, byteOffset = 0, byteLength, byteStride = 0 } = packed ?? view
    checkIndex(json, file, `buffer view ${index}`, 'buffers', buffer)
    if (![byteOffset, byteLength, byteStride, view.byteLength, packed?.count ?? 0].every(isCount)) {
      throw damaged(file, `buffer view ${index} has an offset or a size that is not a whole number`)
    }
    unpacked += packed ? packed.count * byteStride : byteLength
  })
  checkLimit(`The unpacked size in bytes of "${file}"`, unpacked, MAX_FILE_BYTES)

  let allocated = 0
  json.accessors?.forEach(({ bufferView, byteOffset = 0, componentType, type, count, sparse }, index) => {
    const user = `accessor ${index}`
    const size = COMPONENT_BYTES[componentType] * COMPONENTS[type]
    if (!size) throw damaged(file, `${user} has the unknown type ${type} of ${componentType}`)
    if (!isCount(count) || !isCount(byteOffset))
      throw damaged(file, `${user} has ${count} elements at byte ${byteOffset}`)
    for (const part of sparse ? [sparse.indices, sparse.values] : []) {
      checkIndex(json, file, user, 'bufferViews', part?.bufferView ?? -1)
    }
    checkIndex(json, file, user, 'bufferViews', bufferView)
    const view = json.bufferViews?.[bufferView ?? -1]
    if (!view || sparse) allocated += count * size
    if (view && byteOffset + (count - 1) * (view.byteStride || size) + size > view.byteLength) {
      throw damaged(
        file,
        `${user} has ${count} elements, more than the ${view.byteLength} bytes of its view hold`,
      )
    }
  })
  checkLimit(`The size in bytes of the accessors of "${file}"`, allocated, MAX_FILE_BYTES)
}

function checkMeshesAndSkins(json: GltfJson, file: string): void {
  json.meshes?.forEach(({ primitives }, index) => {
    for (const { attributes, targets = [], indices, material } of primitives) {
      const accessors = [indices, ...[attributes, ...targets].flatMap((each) => Object.values(each))]
      for (const accessor of accessors) checkIndex(json, file, `mesh ${index}`, 'accessors', accessor)
      checkIndex(json, file, `mesh ${index}`, 'materials', material)
    }
  })
  json.skins?.forEach(({ joints, inverseBindMatrices }, index) => {
    checkLimit(`The number of joints of skin ${index} in "${file}"`, joints.length, MAX_BONES)
    for (const joint of joints) checkIndex(json, file, `skin ${index}`, 'nodes', joint)
    checkIndex(json, file, `skin ${index}`, 'accessors', inverseBindMatrices)
    const matrices = json.accessors?.[inverseBindMatrices ?? -1]?.count ?? joints.length
    if (matrices < joints.length)
      throw damaged(file, `skin ${index} has ${joints.length} joints and ${matrices} bind matrices`)
  })
}

function checkNodes(json: GltfJson, file: string): Int32Array {
  const nodes = json.nodes ?? []
  checkLimit(`The number of nodes in "${file}"`, nodes.length, MAX_BONES)
  const names = nodes.map((node, index) => node.name ?? String(index))
  const parents = new Int32Array(nodes.length).fill(-1)
  let parts = 0
  nodes.forEach(({ children = [], mesh, skin, camera }, index) => {
    const user = `node "${names[index]}"`
    checkIndex(json, file, user, 'meshes', mesh)
    checkIndex(json, file, user, 'skins', skin)
    checkIndex(json, file, user, 'cameras', camera)
    parts += json.meshes?.[mesh ?? -1]?.primitives.length ?? 0
    for (const child of children) {
      checkIndex(json, file, user, 'nodes', child)
      if (parents[child] >= 0 && parents[child] !== index) {
        const both = `"${names[parents[child]]}" and "${names[index]}"`
        throw damaged(
          file,
          `node "${names[child]}" is a child of both ${both}, which makes a cycle or a shared branch`,
        )
      }
      parents[child] = index
    }
  })
  checkLimit(`The number of meshes in "${file}"`, parts, MAX_BONES)
  orderBones(file, names, parents)
  checkIndex(json, file, 'the default scene', 'scenes', json.scenes?.length ? json.scene : undefined)
  for (const node of json.scenes?.[json.scene ?? 0]?.nodes ?? [])
    checkIndex(json, file, 'the scene', 'nodes', node)
  return parents
}

/**
 * Refuses what would make three's loader allocate without bound, recurse for ever or fail without saying
 * where. Returns each node's parent.
 */
export function checkDocument(json: GltfJson, file: string): Int32Array {
  checkData(json, file)
  checkMeshesAndSkins(json, file)
  return checkNodes(json, file)
}
