import { Sequence } from '../../core/curves/sequence'
import { damaged } from '../../formats/file-errors'
import type { Model } from '../model/model'

/** Poses and bounds are worked out in 32-bit floats, in which the square of much more than this overflows. */
export const LARGEST = 1e18

const isTooLarge = (value: number): boolean => !(Math.abs(value) <= LARGEST)

/** Refuses transforms and keys that are finite in the file, but would pose vertices at infinity or NaN. */
export function checkSizes({ name, rig, clips }: Model): void {
  const at = rig.restMatrices.findIndex(isTooLarge)
  if (at >= 0) {
    throw damaged(name, `node "${rig.names[at >> 4]}" has a position or scale of ${rig.restMatrices[at]}`)
  }
  for (const clip of clips) {
    for (const { property, sequence } of clip.authoredChannels) {
      if (!(sequence instanceof Sequence) || !/^(position|scale|morph)/.test(property)) continue
      const value = sequence.segments.values.find(isTooLarge)
      if (value !== undefined) throw damaged(name, `clip "${clip.name}" has a ${property} key of ${value}`)
    }
  }
}
