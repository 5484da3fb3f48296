import type { model as war3 } from 'war3-model'
import type { ChannelOptions, ClipOptions, Marker } from '../../core/clip'
import { Sequence } from '../../core/curves/sequence'
import { checkLimit } from '../../core/limits'
import type { ReadContext } from '../model-data'
import { damagedIn, type Source, type SourceNode } from './source'
import { between, globalDuration, toGlobalSequence, toSequence, type Track } from './tracks'

/** One sequence's stretch of the timeline, in milliseconds, and what has been cut from it so far. */
interface Cut {
  name: string
  start: number
  end: number
  channels: ChannelOptions[]
  markers: Marker[]
}

/** A channel weighs about as much as this many keys. */
const CHANNEL_COST = 10

/** The file's one timeline, cut into a clip for each sequence. */
export class Timeline {
  readonly #source: Source
  readonly #cuts: Cut[]
  readonly #stand: Cut | undefined
  // Sequences may overlap, so a small file could ask for any number of copies of its keys.
  #allowed = 1_000_000
  #spent = 0

  constructor(source: Source, context: ReadContext) {
    const { file, model } = source
    const cut = (name: string, start: number, end: number): Cut => ({
      name,
      start,
      end,
      channels: [],
      markers: [],
    })
    this.#source = source
    this.#cuts = model.Sequences.map(({ Name, Interval }: Partial<war3.Sequence>, i) => {
      const name = String(Name ?? '') || `animation_${i}`
      if (!Interval) throw damagedIn(file, `sequence "${name}"`, 'it has no interval')
      const [start, end] = new Int32Array(Interval)
      if (end < start)
        context.warn(`Sequence "${name}" of "${file}" ends before it starts, so it is a still pose.`)
      return cut(name, start, Math.max(start, end))
    })
    const longest = model.GlobalSequences.reduce((most, duration) => Math.max(most, duration), 0)
    // With no sequence to ride on, global sequences could not be played at all.
    if (this.#cuts.length === 0 && longest > 0 && longest < Infinity)
      this.#cuts.push(cut('Global', 0, longest))
    const named = (pattern: RegExp): Cut | undefined => this.#cuts.find(({ name }) => pattern.test(name))
    this.#stand = named(/^\s*stand[-\s\d]*$/i) ?? named(/stand/i) ?? this.#cuts.at(0)
  }

  /** Adds a track to every clip that it touches. Returns its value as the model begins to stand, if it has one. */
  addTrack(track: Track): ArrayLike<number> | undefined {
    const { file } = this.#source
    const { target, property, place, fallback } = track
    const keys = track.keys.Keys.sort((a, b) => a.Frame - b.Frame)
    if (keys.length === 0) return fallback
    const lost = keys.find(({ Frame }) => !Number.isFinite(Frame))
    if (lost) throw damagedIn(file, place, `it has a key at frame ${lost.Frame}`)
    const duration = globalDuration(this.#source, place, track.keys.GlobalSeqId)
    const lap = duration === undefined ? undefined : toGlobalSequence(file, track, duration)
    if (duration !== undefined && !lap) return fallback
    const global = lap && new Sequence(lap)
    const unkeyed =
      global ?? (fallback && new Sequence({ times: [0], values: fallback, interpolation: 'step' }))
    let standing = fallback as ArrayLike<number> | undefined
    this.#allowed += keys.length * 2 * CHANNEL_COST
    for (const cut of this.#cuts) {
      const inside = global ? [] : between(keys, cut.start, cut.end)
      this.#spend(inside.length > 0 ? CHANNEL_COST + inside.length : 1)
      const sequence = inside.length > 0 ? new Sequence(toSequence(file, track, inside, cut.start)) : unkeyed
      if (sequence) cut.channels.push({ target, property, sequence })
      if (cut === this.#stand) standing = sequence?.sample(0)
    }
    return standing
  }

  /** Adds an event object's times as markers that bear its name. */
  addEvents({ Name: name, events }: SourceNode): void {
    if (!events) return
    const lap = globalDuration(this.#source, `the events of "${name}"`, events.globalSequence)
    const frames = events.frames.map((Frame) => ({ Frame })).sort((a, b) => a.Frame - b.Frame)
    const everyLap = between(frames, 0, lap ?? -1)
    this.#allowed += frames.length
    for (const { start, end, markers } of this.#cuts) {
      const times = lap === undefined ? between(frames, start, end).map(({ Frame }) => Frame - start) : []
      this.#spend(1 + times.length)
      for (let from = 0; lap && everyLap.length > 0 && from < end - start; from += lap) {
        this.#spend(everyLap.length)
        for (const { Frame } of everyLap) if (from + Frame <= end - start) times.push(from + Frame)
      }
      for (const time of times) markers.push({ name, time: time / 1000 })
    }
  }

  toClips(): ClipOptions[] {
    return this.#cuts.map(({ start, end, ...clip }) => ({ ...clip, duration: (end - start) / 1000 }))
  }

  #spend(cost: number): void {
    this.#spent += cost
    if (this.#spent <= this.#allowed) return
    checkLimit(
      `The number of keys across the sequences of "${this.#source.file}"`,
      this.#spent,
      this.#allowed,
    )
  }
}
