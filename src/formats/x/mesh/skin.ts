import { mat4 } from 'gl-matrix'
import { checkLimit, MAX_BONES } from '../../../core/limits'
import type { ReadContext, SkinData } from '../../model-data'
import { isMirror } from '../../transform'
import type { Frame } from '../frames'
import { toRightHanded } from '../handedness'
import { corrupt, type DataObject } from '../syntax/data-object'
import { Fields } from '../syntax/fields'

/** Every vertex is padded to the fullest one, so a single vertex with thousands would fill the memory. */
const MAX_INFLUENCES = 32

/** A skin over the file's vertices. */
export interface Skin extends SkinData {
  /** Whether the last joint stands for the mesh's own frame, and holds the vertices that have no weight. */
  usesOwnFrame: boolean
  /** Whether posing reflects the vertices. */
  mirrored: boolean
}

interface Bone {
  /** Undefined if the file has no frame of its name. */
  frame?: Frame
  vertices: number[]
  weights: Float64Array
  offset: Float64Array
}

function readBones(
  objects: DataObject[],
  count: number,
  frames: Map<string, Frame>,
  context: ReadContext,
): Bone[] {
  checkLimit(`The number of bones of one mesh in "${context.name}"`, objects.length, MAX_BONES)
  const missing = new Set<string>()
  const bones = objects.map((object) => {
    const [name] = object.strings
    if (!name) throw corrupt(object, 'it names no frame')
    const fields = new Fields(object)
    const vertices = Array.from({ length: fields.count('weights', 2) }, () => fields.index('vertices', count))
    const weights = fields.list(vertices.length, 'the weights')
    const offset = toRightHanded(fields.list(16, 'the offset matrix'))
    fields.end()
    const frame = frames.get(name.key)
    if (!frame) missing.add(`"${name.text}"`)
    return { frame, vertices, weights, offset }
  })
  if (missing.size) {
    const cause = `"${context.name}" has skin weights for ${[...missing].join(', ')}, but no such frames`
    context.warn(`${cause}, so those weights are left out. Export it with all of its bones.`)
  }
  return bones
}

/**
 * A vertex that had only this missing bone would stay behind as a spike. It borrows the weights of the
 * vertex most like it: the one that leans on the missing bone most, yet has another.
 */
function adoptOrphans(missing: Bone, skin: Pick<SkinData, 'influences' | 'indices' | 'weights'>): void {
  const { influences, indices, weights } = skin
  let lender = -1
  let heaviest = 0
  missing.vertices.forEach((vertex, i) => {
    if (!weights[vertex * influences] || missing.weights[i] <= heaviest) return
    lender = vertex * influences
    heaviest = missing.weights[i]
  })
  missing.vertices.forEach((vertex, i) => {
    if (lender < 0 || weights[vertex * influences] || missing.weights[i] <= 0) return
    for (const list of [indices, weights]) list.copyWithin(vertex * influences, lender, lender + influences)
  })
}

/** Turns a mesh's SkinWeights, which list vertices for each bone, into bones for each of `count` vertices. */
export function readSkin(
  objects: DataObject[],
  count: number,
  frames: Map<string, Frame>,
  context: ReadContext,
): Skin | undefined {
  const listed = readBones(objects, count, frames, context)
  const bones = listed.flatMap(({ frame, ...bone }) => (frame ? { frame, ...bone } : []))
  if (!bones.length) return undefined
  const used = new Uint32Array(count)
  for (const { vertices, weights } of bones)
    vertices.forEach((vertex, i) => (used[vertex] += weights[i] > 0 ? 1 : 0))
  const most = used.reduce((a, b) => Math.max(a, b), 1)
  if (most > MAX_INFLUENCES) {
    context.warn(`A vertex of "${context.name}" has ${most} bones. The ${MAX_INFLUENCES} heaviest are used.`)
  }

  const influences = Math.min(most, MAX_INFLUENCES)
  const indices = new Uint16Array(count * influences)
  const weights = new Float32Array(count * influences)
  bones.forEach((bone, joint) =>
    bone.vertices.forEach((vertex, i) => {
      // Insertion keeps each vertex's weights heaviest first.
      const first = vertex * influences
      let at = first + influences - 1
      if (bone.weights[i] <= weights[at]) return
      for (; at > first && weights[at - 1] < bone.weights[i]; at--) {
        weights[at] = weights[at - 1]
        indices[at] = indices[at - 1]
      }
      weights[at] = bone.weights[i]
      indices[at] = joint
    }),
  )

  for (const bone of listed) if (!bone.frame) adoptOrphans(bone, { influences, indices, weights })

  let usesOwnFrame = false
  for (let first = 0; first < weights.length; first += influences) {
    let sum = 0
    for (let i = 0; i < influences; i++) sum += weights[first + i]
    if (sum) for (let i = 0; i < influences; i++) weights[first + i] /= sum
    else {
      indices[first] = bones.length
      weights[first] = 1
      usesOwnFrame = true
    }
  }

  const joints = bones.map(({ frame }) => frame.node)
  const inverseBindMatrices = new Float32Array((bones.length + Number(usesOwnFrame)) * 16)
  bones.forEach(({ offset }, joint) => inverseBindMatrices.set(offset, joint * 16))
  if (usesOwnFrame) inverseBindMatrices.set(mat4.create(), bones.length * 16)
  const mirrored = bones[0].frame.mirrored !== isMirror(bones[0].offset)
  return { joints, inverseBindMatrices, influences, indices, weights, usesOwnFrame, mirrored }
}
