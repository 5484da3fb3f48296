import { mat4 } from 'gl-matrix'
import { checkLimit, MAX_BONES } from '../../../core/limits'
import type { Budget } from '../../budget'
import type { SkinData } from '../../model-data'
import type { FbxObject } from '../file/fbx-object'
import { listOf } from '../file/record'

/** The weights of a mesh's points. Joints are its clusters, in order. */
export interface Weights extends Pick<SkinData, 'influences' | 'indices' | 'weights'> {
  clusters: FbxObject[]
  /** Whether some points have no weight. They stay with the mesh's node, which is one more joint. */
  hasLoosePoints: boolean
}

export const boneOf = (cluster: FbxObject): FbxObject | undefined => cluster.inputsOf('Model')[0]

function forEachWeight(
  clusters: FbxObject[],
  count: number,
  visit: (point: number, joint: number, weight: number) => void,
): void {
  clusters.forEach((cluster, joint) => {
    const points = listOf(cluster.record, 'Indexes') ?? []
    const weights = listOf(cluster.record, 'Weights') ?? []
    if (weights.length < points.length) {
      throw cluster.damaged(`has ${weights.length} weights for ${points.length} vertices`)
    }
    for (let i = 0; i < points.length; i++) {
      if (!Number.isFinite(weights[i])) throw cluster.damaged(`has a weight of ${weights[i]}`)
      // Tools leave the weights of deleted vertices behind.
      if (weights[i] > 0 && points[i] >= 0 && points[i] < count)
        visit(Math.floor(points[i]), joint, weights[i])
    }
  })
}

/** Every weight of a mesh's first skin, however many a point has. */
export function readWeights(mesh: FbxObject, count: number, memory: Budget): Weights | undefined {
  const [skin] = mesh.inputsOf('Deformer', 'Skin')
  const clusters = [...new Set(skin?.inputsOf('Deformer', 'Cluster'))].filter(boneOf)
  if (clusters.length === 0) return undefined
  checkLimit(`The number of joints of the ${mesh.place}`, clusters.length, MAX_BONES)

  const used = new Uint32Array(count)
  let influences = 1
  forEachWeight(clusters, count, (point) => (influences = Math.max(influences, ++used[point])))
  memory.spend(count * influences * 6, `the ${mesh.place}`)
  const indices = new Uint16Array(count * influences)
  const weights = new Float32Array(count * influences)
  used.fill(0)
  forEachWeight(clusters, count, (point, joint, weight) => {
    const at = point * influences + used[point]++
    indices[at] = joint
    weights[at] = weight
  })

  const hasLoosePoints = used.includes(0)
  for (let point = used.indexOf(0); point >= 0; point = used.indexOf(0, point + 1)) {
    indices[point * influences] = clusters.length
    weights[point * influences] = 1
  }
  return { clusters, hasLoosePoints, influences, indices, weights }
}

/** From the mesh's node to a cluster's bone, as they were when bound. The matrices given are those at rest. */
export function inverseBindMatrix(cluster: FbxObject, bone: number[], mesh: number[]): number[] {
  const [stated, link] = ['Transform', 'TransformLink'].map((name) => {
    const list = listOf(cluster.record, name)
    return list?.length === 16 && list.some((value) => value !== 0) ? Array.from(list) : undefined
  })
  if (stated) return stated
  const matrix: number[] = []
  mat4.multiply(matrix, mat4.invert([], link ?? bone) ?? mat4.identity([]), mesh)
  return matrix
}
