import { Matrix4, Vector4, type SkinnedMesh, type Vector3 } from 'three'
import { heap } from '../../kernel/heap'
import { influenceReader } from './influences'
import type { Shape } from './picking'

const matrix = /* @__PURE__ */ new Matrix4()
const bound = /* @__PURE__ */ new Vector4()
const moved = /* @__PURE__ */ new Vector4()
const sum = /* @__PURE__ */ new Vector4()
let readerFor: unknown
let readInfluences: ReturnType<typeof influenceReader>

/** three's `applyBoneTransform`, from a palette where three would read bones in the scene. */
export function skinVertex<V extends Vector3 | Vector4>(
  mesh: SkinnedMesh,
  { geometry, palette }: Shape,
  vertex: number,
  target: V,
): V {
  const point = 'w' in target ? target.w : 1
  if (readerFor !== geometry.attributes) readInfluences = influenceReader(geometry)
  readerFor = geometry.attributes
  bound.set(target.x, target.y, target.z, point).applyMatrix4(mesh.bindMatrix)
  sum.set(0, 0, 0, 0)
  readInfluences(vertex, (joint, weight) => {
    matrix.fromArray(heap.f32, palette!.address + joint * 16)
    sum.addScaledVector(moved.copy(bound).applyMatrix4(matrix), weight)
  })
  sum.applyMatrix4(mesh.bindMatrixInverse)
  return target.set(sum.x, sum.y, sum.z, point) as V
}
