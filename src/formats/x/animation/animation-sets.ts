import type { ReadContext } from '../../model-data'
import { childOf, childrenOf, corrupt, describe, type DataObject, type Word } from '../syntax/data-object'
import { Fields } from '../syntax/fields'
import type { References } from '../syntax/references'

/** By the file's key type. Microsoft's manual gives 3 for matrices, and its own tools write 4. */
const KINDS = ['quaternion', 'scale', 'position', 'matrix', 'matrix'] as const
const WIDTHS = { quaternion: 4, scale: 3, position: 3, matrix: 16 }

type KeyKind = (typeof KINDS)[number]

/** Its values are as the file has them. */
export interface Key {
  tick: number
  values: Float64Array
}

/** All that one set does to one frame. Keys are in order of time. */
interface Track {
  frame: Word
  keys: Map<KeyKind, Key[]>
}

export interface AnimationSet {
  name: string
  /** Undefined if the file does not say. */
  ticksPerSecond?: number
  tracks: Track[]
}

function readKeys(object: DataObject, track: Track): void {
  const fields = new Fields(object)
  const kind = KINDS[fields.index('key types', KINDS.length)]
  const keys = track.keys.get(kind) ?? []
  for (let i = 0, count = fields.count('keys', 2); i < count; i++) {
    const tick = fields.number('a time')
    const values = fields.counted('values', 1)
    if (values.length !== WIDTHS[kind]) {
      throw corrupt(
        object,
        `${kind} key ${i} of "${track.frame.text}" has ${values.length} values, not ${WIDTHS[kind]}`,
      )
    }
    // Times are unsigned, so a key before the start comes as a huge one.
    keys.push({ tick: tick >= 2 ** 31 ? tick | 0 : tick, values })
  }
  fields.end()
  if (keys.length) track.keys.set(kind, keys)
}

function readTracks(animations: DataObject[], context: ReadContext): Track[] {
  const tracks = new Map<string, Track>()
  for (const animation of new Set(animations)) {
    const frame = childOf(animation, 'reference')?.name
    if (!frame?.key) {
      context.warn(`"${context.name}" has an ${describe(animation)} that names no frame, and is left out.`)
      continue
    }
    const track = tracks.get(frame.key) ?? { frame, keys: new Map() }
    tracks.set(frame.key, track)
    for (const keys of childrenOf(animation, 'AnimationKey')) readKeys(keys, track)
  }
  for (const track of tracks.values())
    for (const keys of track.keys.values()) keys.sort((a, b) => a.tick - b.tick)
  return [...tracks.values()]
}

function readRate(object: DataObject | undefined): number | undefined {
  const rate = object?.numbers[0]
  return rate && rate >= 1e-6 ? rate : undefined
}

/** Reads the file's sets in order. Animations that belong to none make one more. */
export function readAnimationSets(
  file: DataObject,
  references: References,
  context: ReadContext,
): AnimationSet[] {
  const sets: AnimationSet[] = []
  const loose = new Set(childrenOf(file, 'Animation'))
  // A rate holds for the sets after it, and the first also for those before.
  let rate = readRate(childOf(file, 'AnimTicksPerSecond'))
  for (const object of file.children) {
    if (object.type === 'AnimTicksPerSecond') rate = readRate(object)
    if (object.type === 'CompressedAnimationSet') {
      context.warn(`${describe(object)} of "${context.name}" is left out. Export its keys uncompressed.`)
    }
    if (object.type !== 'AnimationSet') continue
    const animations = references.all(object, 'Animation')
    for (const animation of animations) loose.delete(animation)
    const ticksPerSecond = readRate(childOf(object, 'AnimTicksPerSecond')) ?? rate
    sets.push({ name: object.name.text, ticksPerSecond, tracks: readTracks(animations, context) })
  }
  if (loose.size) sets.push({ name: '', ticksPerSecond: rate, tracks: readTracks([...loose], context) })
  return sets
}
