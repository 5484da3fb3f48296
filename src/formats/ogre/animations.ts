import type { ChannelOptions } from '../../core/clip'
import type { SequenceOptions } from '../../core/curves/sequence-options'
import { damaged } from '../file-errors'
import type { Animation } from './ogre-data'

interface KeyedChannel extends ChannelOptions {
  sequence: SequenceOptions
}

export interface ClipData {
  name: string
  duration: number
  channels: KeyedChannel[]
}

/** Ogre takes keys in any order. */
export function sortKeys<Key extends { time: number }>(keys: Key[]): Key[] {
  return keys.sort((a, b) => a.time - b.time)
}

export function emptyClip(file: string, { name, length }: Animation<unknown>): ClipData {
  if (length < 0) throw damaged(file, `animation "${name}" has the length ${length}`)
  return { name, duration: length, channels: [] }
}

/** Finds the frames that a file's animations are measured from. `targetOf` says what a track moves. */
export class BaseFrames<Track> {
  readonly #file: string
  readonly #animations = new Map<string, { length: number; tracks: Map<number, Track> }>()

  constructor(file: string, animations: Animation<Track>[], targetOf: (track: Track) => number) {
    this.#file = file
    for (const { name, length, tracks } of animations) {
      this.#animations.set(name, { length, tracks: new Map(tracks.map((track) => [targetOf(track), track])) })
    }
  }

  /** The track and the time to sample for one target of an animation, if it has a base keyframe. */
  find({ name, base }: Animation<Track>, target: number): { track: Track; time: number } | undefined {
    if (!base) return undefined
    const source = this.#animations.get(base.name || name)
    if (!source) throw damaged(this.#file, `animation "${name}" is based on "${base.name}", which it lacks`)
    const track = source.tracks.get(target)
    const wraps = base.time > source.length && source.length > 0
    return track && { track, time: wraps ? base.time % source.length : base.time }
  }
}

/** Ogre plays a skeleton's and a mesh's animation of the same name as one. */
export function mergeClips(clips: ClipData[]): ClipData[] {
  const merged = new Map<string, ClipData>()
  clips.forEach((clip, index) => {
    const name = clip.name || `animation_${index}`
    const { duration = 0, channels = [] } = merged.get(name) ?? {}
    for (const channel of clip.channels) channels.push(channel)
    merged.set(name, { name, duration: Math.max(duration, clip.duration), channels })
  })
  return [...merged.values()]
}
