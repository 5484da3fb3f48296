import { BASE_LAYER, type Layer } from './blending/layer'
import type { Slot } from './blending/slot'
import type { Feed, Route } from './blending/value'
import { Clip, type Channel } from './clip'
import type { Cruise, Director } from './director'
import { SinewError } from './errors'
import { warn } from './logger'
import type { Frame } from './posing/poser'
import { Controller } from './time/controller'
import type { ControllerOptions } from './time/controller-options'
import { steadyFor } from './time/steadiness'
import { Track, type TrackOptions, type TrackSettings } from './track'
import { listNames } from './unknown-name'

/** What `play` takes: the new controller's options, and where its track goes. */
export interface PlayOptions extends ControllerOptions, TrackSettings {}

/** @internal What a track's channels turned out to move. Making it changes nothing. */
export interface Binding {
  routes: (Route & { channel: Channel })[]
  /** The channels that have no target. */
  lost: string[]
}

const distinct = <T>(items: T[]): T[] => [...new Set(items)]
const NONE: never[] = []

/** Something that tracks animate: a skeleton, a character, or any object. */
export abstract class Animator<ClipLike = Clip> {
  /** Its tracks, in the order that they were added. */
  tracks: readonly Track[] = NONE
  /** Whether {@link dispose} has been called. */
  disposed = false
  /** @internal */
  readonly director: Director
  /** @internal Each of these once. */
  controllers: readonly Controller[] = NONE
  /** @internal Without the base layer, which never changes. */
  layers: readonly Layer[] = NONE
  /** @internal */
  slots: readonly Slot[] = NONE
  /** @internal Root motion, which runs on every frame, whether or not anything is posed. */
  mover: { move(): void } | undefined = undefined
  /** @internal Set while the autopilot has it, when its own objects are behind the time. */
  cruise: Cruise | undefined = undefined
  /** @internal How many frames it has been updated in, on a busy stage. */
  frames = 0
  #alone: Animator<never>[] | undefined = undefined
  #time = 0
  #seenEdits = -1

  constructor(director: Director) {
    this.director = director
    this.#time = director.clock.edit()
    director.animators.push(this)
    director.regrouped = true
  }

  /** Plays a clip with a new controller, and returns the controller. Its `stop()` removes it again. */
  play(clip: ClipLike, options: PlayOptions = {}): Controller {
    const { layer, retarget, poses } = options
    return this.addTrack({ clip, controller: new Controller(options), layer, retarget, poses }).controller
  }

  /** Adds a clip, or one property's sequence. A name that it lacks throws, and nothing is added. */
  addTrack(options: TrackOptions<ClipLike>): Track {
    this.checkAlive()
    this.wake()
    const { controller = new Controller(), layer = BASE_LAYER } = options
    if (!this.isCrowd && (controller.each ?? controller.fader.each ?? layer.fader.each))
      throw new SinewError('invalid-value', 'A Float32Array of values is for a crowd. Give one number here.')
    const typed = !('clip' in options)
    const clip = typed
      ? new Clip({ name: options.property, channels: [{ ...options, target: this.nodeOf(options.target) }] })
      : this.toClip(options.clip, options)
    const track = new Track(this, clip, controller, layer)
    const reference = this.#referenceOf(track, options)
    const { routes, lost } = this.bind(track, options, typed)
    this.attach(track, reference)
    if (lost.length)
      warn(`Clip "${clip.name}" has channels with no target, which move nothing: ${listNames(lost)}.`)

    this.#time = this.director.clock.edit()
    controller.adopt(this.director.clock)
    controller.setTracks(controller.tracks.concat(track))
    if (layer !== BASE_LAYER && layer.clock.root !== controller.clock.root) layer.clock = controller.clock
    for (const route of routes) route.slot.add(toFeed(route, track, reference))
    this.#list(this.tracks.concat(track), this.slots.concat(routes.map((route) => route.slot)))
    return track
  }

  /** Poses this alone at a world time, and fires its events. Returns how long the result stays valid. */
  animate(time: number): number {
    this.checkAlive()
    this.wake()
    return this.director.animateOnly((this.#alone ??= [this]), time)
  }

  /** Removes its tracks and frees what it holds. It can't be used afterwards. */
  dispose(): void {
    if (this.disposed) return
    for (const track of this.tracks) track.remove()
    this.disposed = this.director.regrouped = true
  }

  /** @internal */
  removeTrack(track: Track): void {
    if (!this.tracks.includes(track)) return
    this.wake()
    this.director.clock.edit()
    this.detach(track)
    track.controller.setTracks(track.controller.tracks.filter((each) => each !== track))
    for (const slot of this.slots) slot.remove(track)
    const tracks = this.tracks.filter((each) => each !== track)
    const fed = this.slots.filter((slot) => slot.feeds.some((feed) => feed.track.animator === this))
    this.#list(tracks, fed)
  }

  /** @internal Evaluates the clocks and then the values. Only a frame, and not a read, collects events. */
  update(isFrame: boolean): void {
    const { controllers, layers } = this
    const { clock } = this.director
    this.#time = clock.time
    for (let i = 0; i < controllers.length; i++) {
      controllers[i].tick()
      if (isFrame) controllers[i].cursor?.collect()
    }
    for (let i = 0; i < layers.length; i++) layers[i].fader.tick(layers[i].clock)
    if (isFrame) this.mover?.move()
    const edited = this.#seenEdits !== clock.edits
    this.#seenEdits = clock.edits
    this.apply(edited)
  }

  /** @internal Whether it stands for each instance of a crowd in turn. */
  get isCrowd(): boolean {
    return false
  }

  /** @internal Whether declared state may have changed since it was last evaluated. */
  get hasEdits(): boolean {
    return this.#seenEdits !== this.director.clock.edits
  }

  /** @internal Takes it back from the autopilot. Whatever is about to edit or read it calls this. */
  wake(): void {
    const { cruise } = this
    if (!cruise) return
    cruise.lane.release(cruise.seat)
    this.cruise = undefined
    this.#time = cruise.lane.time
    this.#seenEdits = -1
    this.director.regrouped = true
  }

  /** @internal Takes in changes that were made since the last frame, at that frame's time. */
  refresh(): void {
    const { clock } = this.director
    this.wake()
    if (!this.hasEdits) return
    const { time, previous } = clock
    clock.time = clock.previous = this.#time
    clock.pass++
    this.update(false)
    clock.time = time
    clock.previous = previous
    clock.pass++
  }

  /** @internal How much of the stage's time can pass before anything of it changes. */
  steadyFor(): number {
    const { controllers, layers } = this
    let steady = Infinity
    for (let i = 0; i < layers.length; i++) {
      if (layers[i].clock.rate !== 0 && layers[i].fader.isFading(layers[i].clock)) return 0
    }
    for (let i = 0; i < controllers.length && steady > 0; i++)
      steady = Math.min(steady, steadyFor(controllers[i]))
    return steady
  }

  /** @internal */
  checkAlive(): void {
    if (this.disposed) throw new SinewError('disposed', 'It was used after dispose(). Make a new one.')
  }

  /** @internal Writes the values, once the controllers are evaluated. `edited`: declared state may have changed. */
  protected apply(_edited: boolean): void {
    for (let i = 0; i < this.slots.length; i++) this.slots[i].apply()
  }

  /** @internal Finds the clip to play for what the user gave. */
  abstract toClip(clip: ClipLike | Clip | string, settings: TrackSettings): Clip

  /** @internal The node that a track's typed target stands for. */
  protected nodeOf(target: string | number | undefined): string | number | undefined {
    return target
  }

  /** @internal Finds where the track's channels go. `typed`: the user named the target, so a wrong name throws. */
  protected abstract bind(track: Track, settings: TrackSettings, typed: boolean): Binding

  /** @internal Takes on what is not a slot. It may throw, if it has changed nothing. */
  protected attach(_track: Track, _reference: Frame | 'bind' | 'rest'): void {}

  /** @internal */
  protected detach(_track: Track): void {}

  #referenceOf({ layer, clip }: Track, settings: TrackSettings): Frame | 'bind' | 'rest' {
    const { reference } = layer
    if (layer.blend !== 'additive') return 'rest'
    if (reference === 'first') return { clip, time: 0 }
    if (typeof reference === 'string') return reference
    return { clip: this.toClip(reference.clip, settings), time: reference.time ?? 0 }
  }

  #list(tracks: Track[], slots: Slot[]): void {
    this.tracks = tracks
    this.controllers = distinct(tracks.map((track) => track.controller))
    const layers = tracks.map((track) => track.layer).filter((layer) => layer !== BASE_LAYER)
    this.layers = layers.length ? distinct(layers) : NONE
    this.slots = slots.length ? distinct(slots) : NONE
  }
}

function toFeed(route: Route & { channel: Channel }, track: Track, frame: Frame | string): Feed {
  const { slot, curve, rule, offset, gain, channel } = route
  const feed: Feed = { slot, curve, rule, offset, gain, track, reference: undefined, latest: 0.5 }
  if (typeof frame === 'string') return feed
  const same = frame.clip.channels.find(
    (each) => each.target === channel.target && each.property === channel.property,
  )
  if (same?.sequence.size !== curve.size) return feed
  feed.reference = new Float64Array(curve.size)
  same.sequence.read({ clipTime: frame.time, position: frame.time }, feed.reference)
  return feed
}
