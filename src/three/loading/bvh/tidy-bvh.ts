import { checkLimit, MAX_BONES, MAX_FILE_BYTES, MAX_NESTING } from '../../../core/limits'
import type { ReadContext } from '../../../formats/model-data'
import { Words } from './words'

/** A BVH file, checked, in the one layout that three's loader reads. It only logs what it cannot. */
export interface TidyBvh {
  /** Each joint is named by its index in `names`. */
  hierarchy: string
  /** Empty for an end site. */
  names: string[]
  /** One line of numbers for each. */
  frames: string[]
  frameTime: number
}

const CHANNELS = ['Xposition', 'Yposition', 'Zposition', 'Xrotation', 'Yrotation', 'Zrotation']

function readChannels(words: Words): string[] {
  const count = words.accept('CHANNELS') ? words.number() : 0
  if (!(Number.isInteger(count) && count >= 0 && count <= CHANNELS.length)) {
    throw words.fault(`${count} channels, where a joint has 0 to 6`)
  }
  return Array.from({ length: count }, () => {
    const word = words.next()
    const channel = CHANNELS.find((each) => each.toLowerCase() === word.toLowerCase())
    if (!channel) throw words.fault(`the unknown channel "${word}"`)
    return channel
  })
}

/** Everything goes under one extra joint, number 0, because the loader reads a single root. */
function readHierarchy(words: Words, file: string): { hierarchy: string; names: string[]; width: number } {
  const lines = ['HIERARCHY', 'ROOT 0', '{', 'OFFSET 0 0 0', 'CHANNELS 0']
  const names = ['']
  let width = 0
  let depth = 0
  words.accept('HIERARCHY')
  while (depth > 0 || !words.accept('MOTION')) {
    if (depth > 0 && words.accept('}')) {
      lines.push('}')
      depth--
      continue
    }
    const end = depth > 0 && words.accept('END')
    if (!end) words.expect(depth > 0 ? 'JOINT' : 'ROOT')
    const name = words.restOfLine()
    words.expect('{')
    words.expect('OFFSET')
    const offset = [words.number(), words.number(), words.number()]
    const channels = readChannels(words)
    lines.push(
      `JOINT ${names.length}`,
      '{',
      `OFFSET ${offset.join(' ')}`,
      `CHANNELS ${channels.length} ${channels.join(' ')}`,
    )
    width += channels.length
    checkLimit(
      `The number of joints in "${file}"`,
      names.push(end ? '' : name || `joint_${names.length}`),
      MAX_BONES,
    )
    checkLimit(`The nesting of "${file}"`, ++depth, MAX_NESTING)
  }
  return { hierarchy: [...lines, '}'].join('\n'), names, width }
}

export function tidyBvh(text: string, { name: file, warn }: ReadContext): TidyBvh {
  // Only "Frames:12" needs this: a colon is part of a word elsewhere, as in "mixamorig:Hips".
  const words = new Words(text.replace(/^([ \t]*(?:Frames|Frame[ \t]+Time)[ \t]*:)/gim, '$1 '), file)
  const { hierarchy, names, width } = readHierarchy(words, file)
  words.place = 'the motion'
  words.expect('FRAMES')
  const count = words.number()
  if (!Number.isInteger(count) || count < 0) throw words.fault(`${count} frames`)
  words.expect('FRAME')
  words.expect('TIME')
  const frameTime = words.number()
  if (count > 1 && !(frameTime > 0)) throw words.fault(`a frame time of ${frameTime}`)

  const frames: string[] = []
  while (frames.length < count && width > 0) {
    words.place = `frame ${frames.length + 1} of ${count}`
    frames.push(Array.from({ length: width }, () => words.number()).join(' '))
    // A frame may run over several lines, but one that ends inside a line has lost or gained a number.
    if (!words.atLineEnd) throw words.fault(`numbers that do not come out even with the ${width} channels`)
    checkLimit(
      `The size in bytes of the keys of "${file}"`,
      frames.length * names.length * 28,
      MAX_FILE_BYTES,
    )
  }
  if (words.peek() !== undefined)
    warn(`"${file}" goes on after the ${count} frames that it declares. The rest is left out.`)
  return { hierarchy, names, frames, frameTime }
}
