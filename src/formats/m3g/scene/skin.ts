import { mat4 } from 'gl-matrix'
import { damaged } from '../../file-errors'
import type { SkinData } from '../../model-data'
import type { Mesh, SceneNode } from '../file/objects'
import type { Conversion } from './conversion'

/** Files store no bind pose: it is the pose that the nodes are saved in. */
function meshToBone({ file, places, budget }: Conversion, mesh: Mesh, bone: SceneNode): number[] {
  const boneToMesh = mat4.identity([])
  for (let node: SceneNode | undefined = bone; node !== mesh;) {
    const place: ReturnType<typeof places.get> = node && places.get(node)
    if (!place) throw damaged(file, `${bone.label} is a bone of ${mesh.label}, but not in its skeleton`)
    budget.spend(64, mesh.label)
    mat4.multiply(boneToMesh, place.matrix, boneToMesh)
    node = place.parent
  }
  const inverse = mat4.invert([], boneToMesh)
  if (!inverse) throw damaged(file, `${bone.label} is a bone, but is scaled to nothing`)
  return inverse as number[]
}

/** Turns bones with ranges of vertices into vertices with lists of bones. */
export function toSkin(conversion: Conversion, mesh: Mesh): SkinData {
  const { count } = mesh.vertices
  const ranges = mesh.ranges.filter((range) => range.weight > 0)
  const totals = new Float64Array(count)
  const used = new Uint32Array(count)
  for (const range of ranges) conversion.budget.spend(range.count * 6, mesh.label)
  for (const { first, count, weight } of ranges) {
    for (let vertex = first; vertex < first + count; vertex++) {
      totals[vertex] += weight
      used[vertex]++
    }
  }
  const influences = used.reduce((most, each) => Math.max(most, each), 1)
  conversion.budget.spend(count * influences * 6, mesh.label)

  // A vertex with no bone follows the mesh, which then comes first so that index 0 means it.
  const bones = [...new Set([...(totals.includes(0) ? [mesh] : []), ...ranges.map(({ bone }) => bone)])]
  const jointOf = new Map(bones.map((bone, joint) => [bone, joint]))
  const indices = new Uint16Array(count * influences)
  const weights = new Float32Array(count * influences)
  used.fill(0)
  for (const { bone, first, count, weight } of ranges) {
    for (let vertex = first; vertex < first + count; vertex++) {
      const at = vertex * influences + used[vertex]++
      indices[at] = jointOf.get(bone)!
      weights[at] = weight / totals[vertex]
    }
  }
  for (let vertex = 0; vertex < count; vertex++) if (!used[vertex]) weights[vertex * influences] = 1

  const inverseBindMatrices = bones.flatMap((bone) => meshToBone(conversion, mesh, bone))
  const joints = bones.map((bone) => conversion.frames.get(bone)!)
  return { joints, inverseBindMatrices, influences, indices, weights }
}
