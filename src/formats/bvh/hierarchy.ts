import { checkLimit, MAX_BONES, MAX_NESTING } from '../../core/limits'
import type { NodeData } from '../model-data'
import { quote, type Words } from './words'

/** One number of each frame: its place there, and the axis that it moves along or turns about. */
export interface Column {
  column: number
  axis: number
}

/** A root, a joint or an end site. Its `position` is its OFFSET. */
export interface Joint extends NodeData {
  position: number[]
  isEnd: boolean
  moves: Column[]
  /** In the file's order: each turns about an axis that those before it have turned. */
  turns: Column[]
}

const CHANNELS = ['xposition', 'yposition', 'zposition', 'xrotation', 'yrotation', 'zrotation']

/** Reads a joint's channels into it, from the column `first` on, and returns how many it has. */
function readChannels(words: Words, { moves, turns }: Joint, first: number): number {
  const count = words.accept('CHANNELS') ? words.number() : 0
  if (!(Number.isInteger(count) && count >= 0 && count <= CHANNELS.length)) {
    throw words.fault(`${count} channels, where a joint has 0 to 6`)
  }
  for (let column = first; column < first + count; column++) {
    const word = words.next()
    const channel = CHANNELS.indexOf(word.toLowerCase())
    if (channel < 0) throw words.fault(`the unknown channel ${quote(word)}`)
    const columns = channel < 3 ? moves : turns
    columns.push({ column, axis: channel % 3 })
  }
  return count
}

/** Reads up to the word MOTION. Joints come in the file's order, and `width` is how many numbers a frame has. */
export function readHierarchy(words: Words, file: string): { joints: Joint[]; width: number } {
  const joints: Joint[] = []
  const open: number[] = []
  let width = 0
  words.accept('HIERARCHY')
  while (open.length > 0 || !words.accept('MOTION')) {
    const parent = open.at(-1) ?? -1
    if (parent >= 0 && words.accept('}')) {
      open.pop()
      continue
    }
    const isEnd = parent >= 0 && words.accept('END')
    if (!isEnd) words.expect(parent >= 0 ? 'JOINT' : 'ROOT')
    const written = words.restOfLine()
    const name = isEnd ? `${joints[parent].name}_End` : written || `joint_${joints.length + 1}`
    words.expect('{')
    words.expect('OFFSET')
    const joint: Joint = {
      name,
      // End sites have no names of their own, and three.js calls them all this.
      alias: isEnd ? 'ENDSITE' : name,
      parent,
      joint: true,
      position: [words.number(), words.number(), words.number()],
      isEnd,
      moves: [],
      turns: [],
    }
    width += readChannels(words, joint, width)
    // The model's root counts as a bone too.
    checkLimit(`The number of joints in "${file}"`, joints.push(joint) + 1, MAX_BONES)
    checkLimit(`The nesting of "${file}"`, open.push(joints.length - 1), MAX_NESTING)
  }
  return { joints, width }
}
