import { SinewError } from '../../core/errors'
import { warn } from '../../core/logger'
import { isPerInstance, readInput, type Input, type PerInstance } from '../../core/time/input'
import type { Track, TrackSettings } from '../../core/track'
import type { Character } from './character'
import type { Feature } from './feature'
import type { PoseInfluences, PoseWeights } from './pose-weights'

/** One name that has come up, and its own blend. */
interface Named {
  name: string
  blend: PoseWeights
  held: { current: number }
  /** A crowd's array, while it is given one. */
  each: PerInstance<Input<number>> | undefined
}

/** Reads a ref or getter of influences once a frame, and blends each name from the first time that it comes up. */
class WeightFollower implements Feature {
  readonly #source: Input<PoseInfluences>
  /** Moves nothing. It lasts as long as the blend, and keeps the controller polled. */
  readonly #track: Track
  readonly #character: Character
  readonly #settings: TrackSettings
  readonly #known = new Set<string>()
  readonly #named: Named[] = []

  constructor(source: Input<PoseInfluences>, track: Track, settings: TrackSettings) {
    this.#source = source
    this.#track = track
    this.#character = track.animator as Character
    this.#settings = settings
  }

  poll(): void {
    const character = this.#character
    const named = this.#named
    if (!character.tracks.includes(this.#track)) return this.#end()
    const weights = readInput(this.#source)
    if (character.disposed) return
    for (const name in weights) if (!this.#known.has(name)) this.#add(name)
    for (let i = 0; i < named.length; i++) {
      const { name, held, blend } = named[i]
      const input = weights?.[name]
      const each = isPerInstance(input) ? input : undefined
      if (typeof input === 'number') held.current = input
      else held.current = each ? 0 : (readInput(input as Input<number>) ?? 0)
      if (each !== named[i].each) blend.set({ [name]: (named[i].each = each) ?? held })
    }
  }

  #add(name: string): void {
    const held = { current: 0 }
    const { controller } = this.#track
    this.#known.add(name)
    try {
      const blend = this.#character.blendPoses({ [name]: held }, { ...this.#settings, controller })
      this.#named.push({ name, blend, held, each: undefined })
    } catch (error) {
      // It comes up in the middle of a frame, where nobody could catch it.
      if (!(error instanceof SinewError)) throw error
      warn(error.message)
    }
  }

  #end(): void {
    this.#character.features = this.#character.features.filter((each) => each !== this)
    for (const { blend } of this.#named) blend.remove()
  }
}

/** Follows a ref or getter of influences for as long as `track` lasts. */
export function followWeights(weights: Input<PoseInfluences>, track: Track, settings: TrackSettings): void {
  const character = track.animator as Character
  if (character.disposed) return
  character.features = [...character.features, new WeightFollower(weights, track, settings)]
  character.edit()
}
