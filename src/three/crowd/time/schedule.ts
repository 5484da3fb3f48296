import type { Animator } from '../../../core/animator'
import { BASE_LAYER } from '../../../core/blending/layer'
import type { Channel } from '../../../core/clip'
import { warn } from '../../../core/logger'
import { remember } from '../../../core/remember'
import type { Controller } from '../../../core/time/controller'
import type { Fader } from '../../../core/time/fader'
import type { Track } from '../../../core/track'
import { withRoom } from './glides'
import { InstanceWeights } from './instance-weights'
import { Playheads } from './playheads'

const TOO_SHORT = "One of a crowd's arrays is shorter than its count. Give one number for each instance."

const isMotion = ({ target, property }: Channel): boolean =>
  target === undefined ? /^(morph|snapshot)/.test(property) : !property.startsWith('material.')

/** Whether a track is a clip in the base layer, rather than an overlay, a pose blend or a material's keys. */
export const isBaseMotion = ({ layer, clip }: Track): boolean =>
  layer === BASE_LAYER && clip.channels.some(isMotion)

/** The length of the shortest array that a controller was given. */
function shortestArray({ each, fader }: Controller): number {
  return Math.min(...[fader.each, ...Object.values(each ?? {})].map((array) => array?.length ?? Infinity))
}

/** What all of a crowd's controllers and layers do to each instance. */
export class Schedule {
  playheads: Playheads[] = []
  /** One for each of the animator's layers. */
  layers: InstanceWeights[] = []
  count = 0
  readonly #animator: Animator<never>
  /** They outlive their tracks, which React takes away and brings back around a suspension. */
  readonly #allPlayheads = new WeakMap<Controller, Playheads>()
  readonly #allLayers = new WeakMap<Fader, InstanceWeights>()
  #tracks: readonly Track[] = []
  #runsOn: boolean[] = []
  /** For each instance, what {@link hasChanged} last saw: two numbers a controller, and one a layer. */
  #seen = new Float64Array(0)

  constructor(animator: Animator<never>) {
    this.#animator = animator
  }

  /** Leaves it to `fadeTo` to place the instances in a new controller's clip. */
  place(controller: Controller): Playheads {
    return remember(this.#allPlayheads, controller, () => new Playheads(controller, true))
  }

  /** Follows the animator's tracks and the count. */
  arrange(): void {
    if (this.#animator.tracks !== this.#tracks) this.#relist()
    for (let i = 0; i < this.playheads.length; i++) this.playheads[i].resize(this.count)
  }

  /** Notes how the evaluated controllers stand. Returns whether every instance has to be read again. */
  capture(): boolean {
    this.arrange()
    const { playheads, layers, count } = this
    let swapped = false
    for (let i = 0; i < playheads.length; i++) {
      if (!playheads[i].capture(count)) continue
      swapped = true
      if (shortestArray(playheads[i].controller) < count) warn(TOO_SHORT)
    }
    for (let i = 0; i < layers.length; i++) {
      layers[i].capture(this.#animator.layers[i].clock, count)
      const { each } = layers[i].fader
      if (each && each.length < count) warn(TOO_SHORT)
    }
    return swapped
  }

  /** Takes in the user's arrays for a range of instances. */
  read(from: number, to: number): void {
    const { playheads, layers } = this
    for (let i = 0; i < playheads.length; i++) playheads[i].read(from, to)
    for (let i = 0; i < layers.length; i++)
      layers[i].glides?.follow(layers[i].fader, this.#animator.layers[i].clock, from, to)
  }

  /** Makes the controllers and layers stand as they do for one instance, until {@link restore}. */
  select(instance: number): void {
    const { playheads, layers } = this
    for (let i = 0; i < playheads.length; i++) playheads[i].select(instance)
    for (let i = 0; i < layers.length; i++) {
      const { glides, fader, shared } = layers[i]
      if (!glides) continue
      glides.select(instance)
      fader.value = shared * glides.value
    }
  }

  restore(): void {
    const { playheads, layers } = this
    for (let i = 0; i < playheads.length; i++) playheads[i].restore()
    for (let i = 0; i < layers.length; i++) layers[i].fader.value = layers[i].shared
  }

  /** Whether the selected instance stands otherwise than when this was last asked of it. */
  hasChanged(instance: number): boolean {
    const { playheads, layers } = this
    const size = playheads.length * 2 + layers.length
    if (this.#seen.length < this.count * size) this.#seen = withRoom(this.#seen, this.count * size)
    const seen = this.#seen
    let at = instance * size
    let changed = false
    for (let i = 0; i < playheads.length; i++, at += 2) {
      const { influence, position, clipTime } = playheads[i].controller
      const time = influence === 0 ? 0 : this.#runsOn[i] ? position : clipTime
      if (seen[at] !== influence || seen[at + 1] !== time) changed = true
      seen[at] = influence
      seen[at + 1] = time
    }
    for (let i = 0; i < layers.length; i++, at++) {
      if (seen[at] !== layers[i].fader.value) changed = true
      seen[at] = layers[i].fader.value
    }
    return changed
  }

  /** Whether some instance may move although the controllers themselves would not. */
  get isMoving(): boolean {
    const { playheads, layers } = this
    for (let i = 0; i < playheads.length; i++) if (playheads[i].isMoving) return true
    for (let i = 0; i < layers.length; i++) {
      const { glides } = layers[i]
      if (glides && glides.time < glides.until) return true
    }
    return false
  }

  #relist(): void {
    const { tracks, controllers, layers } = this.#animator
    this.#tracks = tracks
    this.playheads = controllers.map((each) => remember(this.#allPlayheads, each, () => new Playheads(each)))
    this.layers = layers.map(({ fader }) =>
      remember(this.#allLayers, fader, () => new InstanceWeights(fader)),
    )
    this.#runsOn = controllers.map((controller) => controller.tracks.some((track) => track.runsOn))
  }
}
