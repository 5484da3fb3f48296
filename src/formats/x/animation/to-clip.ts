import { BONE_PROPERTIES, type ChannelOptions, type ClipOptions } from '../../../core/clip'
import { decompose, type Transform } from '../../transform'
import type { Frame } from '../frames'
import { toRightHanded } from '../handedness'
import type { AnimationSet, Key } from './animation-sets'

/** Makes a key's values right-handed. */
const CONVERT: Record<keyof Transform, (values: Float64Array) => number[]> = {
  position: (v) => [v[0], v[1], 0 - v[2]],
  scale: (v) => [v[0], v[1], v[2]],
  // Stored as w, x, y, z and conjugated; undoing that and mirroring z leaves only z negated.
  quaternion: (v) => {
    const length = Math.hypot(v[0], v[1], v[2], v[3])
    return length ? [v[1] / length, v[2] / length, 0 - v[3] / length, v[0] / length] : [0, 0, 0, 1]
  },
}

/** Keys for a frame that the file lacks keep its name, so that they still move a rig that has it. */
export function toClip(
  set: AnimationSet,
  name: string,
  rate: number,
  frames: Map<string, Frame>,
): ClipOptions {
  const channels: ChannelOptions[] = []
  for (const { frame, keys } of set.tracks) {
    const target = frames.get(frame.key)?.node ?? frame.text
    const add = (property: string, from: Key[], valueOf: (index: number) => number[]): void => {
      const width = property === 'quaternion' ? 4 : 3
      const times = new Float64Array(from.length)
      const values = new Float64Array(from.length * width)
      from.forEach(({ tick }, i) => {
        times[i] = tick / rate
        values.set(valueOf(i), i * width)
      })
      channels.push({ target, property, sequence: { times, values } })
    }

    const matrices = keys.get('matrix')
    const transforms = matrices?.map(({ values }) => decompose(toRightHanded(values)))
    for (const property of BONE_PROPERTIES as (keyof Transform)[]) {
      const own = keys.get(property)
      if (matrices && transforms) add(property, matrices, (i) => transforms[i][property])
      else if (own) add(property, own, (i) => CONVERT[property](own[i].values))
    }
  }
  return { name, channels }
}
