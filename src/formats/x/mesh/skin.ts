import { mat4 } from 'gl-matrix'
import { checkLimit, MAX_BONES } from '../../../core/limits'
import type { ReadContext, SkinData } from '../../model-data'
import type { Frame } from '../frames'
import { corrupt, type DataObject } from '../syntax/data-object'
import { Fields } from '../syntax/fields'
import { isMirror, toRightHanded } from '../transforms'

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
  frame: Frame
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
  const bones = objects.flatMap((object) => {
    const [name] = object.strings
    if (!name) throw corrupt(object, 'it names no frame')
    const fields = new Fields(object)
    const vertices = Array.from({ length: fields.count('weights', 2) }, () => fields.index('vertices', count))
    const weights = fields.list(vertices.length, 'the weights')
    const offset = toRightHanded(fields.list(16, 'the offset matrix'))
    fields.end()
    const frame = frames.get(name.key)
    if (!frame) missing.add(`"${name.text}"`)
    return frame ? [{ frame, vertices, weights, offset }] : []
  })
  if (missing.size) {
    const cause = `"${context.name}" has skin weights for ${[...missing].join(', ')}, but no such frames`
    context.warn(`${cause}, so those weights are left out. Export it with all of its bones.`)
  }
  return bones
}

/** Turns a mesh's SkinWeights, which list vertices for each bone, into bones for each of `count` vertices. */
export function readSkin(
  objects: DataObject[],
  count: number,
  frames: Map<string, Frame>,
  context: ReadContext,
): Skin | undefined {
  const bones = readBones(objects, count, frames, context)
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

  let usesOwnFrame = false
  for (let first = 0; first < weights.length; first += influences) {
    let sum = 0
    for (let i = 0; i < influences; i++) sum += weights[first + i]
    if (sum) for (let i = 0; i < influences; i++) weights[first + i] /= sum
    else [indices[first], weights[first], usesOwnFrame] = [bones.length, 1, true]
  }

  const joints = bones.map(({ frame }) => frame.node)
  const inverseBindMatrices = new Float32Array((bones.length + Number(usesOwnFrame)) * 16)
  bones.forEach(({ offset }, joint) => inverseBindMatrices.set(offset, joint * 16))
  if (usesOwnFrame) inverseBindMatrices.set(mat4.create(), bones.length * 16)
  const mirrored = bones[0].frame.mirrored !== isMirror(bones[0].offset)
  return { joints, inverseBindMatrices, influences, indices, weights, usesOwnFrame, mirrored }
}
