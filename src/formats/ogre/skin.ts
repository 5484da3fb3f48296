import { damaged } from '../file-errors'
import type { SkinData } from '../model-data'
import type { Bones, Palette } from './bones'
import type { Geometry } from './ogre-data'

const INFLUENCES = 4

/** As in Ogre, a vertex keeps its four heaviest bones, and one with none follows the lowest bone in use. */
export function toSkin(
  file: string,
  place: string,
  geometry: Geometry,
  bones: Bones,
  palette: Palette,
): SkinData {
  const indices = new Uint16Array(geometry.count * INFLUENCES)
  const weights = new Float32Array(geometry.count * INFLUENCES)
  let lowest = { handle: Infinity, bone: 0 }
  for (const { vertex, handle, weight } of geometry.assignments) {
    const bone = bones.indices.get(handle)
    if (bone === undefined)
      throw damaged(file, `${place} follows bone ${handle}, which "${bones.file}" lacks`)
    if (vertex >= geometry.count) {
      throw damaged(file, `${place} gives a bone to vertex ${vertex}, but has ${geometry.count} vertices`)
    }
    if (handle < lowest.handle) lowest = { handle, bone }
    let lightest = vertex * INFLUENCES
    for (let at = lightest + 1; at < (vertex + 1) * INFLUENCES; at++) {
      if (weights[at] < weights[lightest]) lightest = at
    }
    if (weight <= 0 || weight < weights[lightest]) continue
    weights[lightest] = weight
    indices[lightest] = bone
  }

  for (let at = 0; at < weights.length; at += INFLUENCES) {
    const sum = weights[at] + weights[at + 1] + weights[at + 2] + weights[at + 3]
    if (sum > 0) {
      for (let slot = at; slot < at + INFLUENCES; slot++) weights[slot] /= sum
    } else {
      indices[at] = lowest.bone
      weights[at] = 1
    }
  }
  return { ...palette, influences: INFLUENCES, indices, weights }
}
