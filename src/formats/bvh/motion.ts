import type { ChannelOptions } from '../../core/clip'
import { checkLimit, MAX_FILE_BYTES } from '../../core/limits'
import type { ReadContext } from '../model-data'
import type { Joint } from './hierarchy'
import { JointKeys } from './joint-keys'
import type { Words } from './words'

/** A position and a quaternion, packed for playing. */
const KEY_BYTES = 28

function readHeader(words: Words): { count: number; frameTime: number } {
  words.place = () => 'the motion'
  words.expect('FRAMES')
  const count = words.number()
  if (!Number.isInteger(count) || count < 0) throw words.fault(`${count} frames`)
  words.expect('FRAME')
  words.expect('TIME')
  const frameTime = words.number()
  if (count > 1 && frameTime <= 0) throw words.fault(`a frame time of ${frameTime}`)
  return { count, frameTime }
}

/** Reads what follows the word MOTION. A file with no frames gives no channels. */
export function readMotion(
  words: Words,
  { joints, width }: { joints: Joint[]; width: number },
  { name: file, warn }: ReadContext,
): ChannelOptions[] {
  const { count, frameTime } = readHeader(words)
  // A count that the file has no room for allocates nothing extra, and fails at the frame where the file ends.
  const frames = width > 0 ? Math.min(count, Math.floor(words.room / width) + 1) : 0
  checkLimit(`The size in bytes of the keys of "${file}"`, frames * joints.length * KEY_BYTES, MAX_FILE_BYTES)

  const keys = joints.map((joint) => new JointKeys(joint, frames))
  const times = new Float64Array(frames)
  const row = new Float64Array(width)
  let frame = 0
  words.place = () => `frame ${frame + 1} of ${count}`
  for (; frame < frames; frame++) {
    words.numbers(row)
    // A frame may run over several lines, but one that ends inside a line has lost or gained a number.
    if (!words.atLineEnd) throw words.fault(`numbers that do not come out even with the ${width} channels`)
    for (let joint = 0; joint < keys.length; joint++) keys[joint].add(frame, row)
    times[frame] = frame * frameTime
  }
  if (words.peek() !== undefined) {
    warn(`"${file}" goes on after the ${count} frames that it declares. The rest is left out.`)
  }
  return frames > 0 ? keys.flatMap((each, joint) => each.toChannels(joint, times)) : []
}
