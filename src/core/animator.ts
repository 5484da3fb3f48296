import { Feed } from './blending/feed'
import { BASE_LAYER, type Layer } from './blending/layer'
import type { Route, Slot } from './blending/slot'
import { Clip, type Channel } from './clip'
import { deferred } from './deferred'
import type { Director } from './director'
import { SinewError } from './errors'
import type { Program } from './frame/program'
import { advanceRow, listTracks, sizeOfRow, TIME } from './frame/row'
import { warn } from './logger'
import { holdBlocks, releaseBlocks } from './memory/block'
import { cells, claimCells } from './memory/cells'
import type { ReferencePose } from './posing/bone-binding'
import type { Dependent, InstanceSet } from './time/clock'
import { Controller } from './time/controller'
import type { ControllerOptions } from './time/controller-options'
import { topGroupOf, type Polled } from './time/group'
import { LAST_FRAME, Moment } from './time/moment'
import { measureSteadiness, steadiness } from './time/steadiness'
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

/** Shared, so that a frame finds an empty list in the cache. */
export const NONE: never[] = []
const distinct = <T>(items: T[]): T[] => (items.length > 0 ? [...new Set(items)] : NONE)
const now = /* @__PURE__ */ new Moment()

/** Something that tracks animate: a skeleton, a character, or any object. */
export abstract class Animator<ClipLike = Clip> {
  /** Whether {@link dispose} has been called. */
  disposed = false
  /** @internal */
  isUpdating = false
  /** @internal */
  isEdited = true
  /** @internal */
  isRelisted = false
  /** @internal Whether the lists below, the row and the program are those of its tracks. */
  isCompiled = false
  /** @internal Whether its values were left for a reader to work out, because it is hidden. */
  hasSkipped = false
  /** @internal */
  row = 0
  /** @internal */
  program: Program = NONE
  /** Its tracks, in the order that they were added. */
  tracks: readonly Track[] = NONE
  /** @internal */
  readonly director: Director
  /** @internal Root motion, which runs on every frame, whether or not anything is posed. */
  mover: { move(): void } | undefined = undefined
  /** @internal */
  slots: readonly Slot[] = NONE
  /** Most objects have one, which is kept apart so as to be found without a list. */
  #firstSlot: Slot | undefined = undefined
  #otherSlots: readonly Slot[] = NONE
  /** Its controllers that have live inputs, its groups and its layers. */
  #polled: readonly Polled[] = NONE
  /** Whether there are controllers that have yet to be polled for the first time. */
  #isNew = false
  /** @internal Without the base layer, which never changes. */
  layers: readonly Layer[] = NONE
  /** @internal */
  instanceSet: InstanceSet | undefined = undefined
  /** The lists of layers and timelines that it is on. */
  #dependencies: readonly Set<Dependent>[] = NONE
  #capacity = -1
  /** The time at which it, or its newest track, came; NaN once the row has taken that over. */
  #since = NaN
  #alone: Animator<never>[] | undefined = undefined

  constructor(director: Director) {
    this.director = director
    director.clock.edit()
    this.#since = director.clock.time
    director.animators.push(this)
  }

  /** Plays a clip with a new controller, and returns the controller. Its `stop()` removes it again. */
  play(clip: ClipLike, options: PlayOptions = {}): Controller {
    const { layer, retarget, poses } = options
    return this.addTrack({ clip, controller: new Controller(options), layer, retarget, poses }).controller
  }

  /** Adds a clip, or one property's sequence. A name that it lacks throws, and nothing is added. */
  addTrack(options: TrackOptions<ClipLike>): Track {
    this.checkAlive()
    const { controller = new Controller(), layer = BASE_LAYER } = options
    if (!this.instanceSet && (controller.each ?? controller.fader.each ?? layer.fader.each))
      throw new SinewError('invalid-value', 'A Float32Array of values is for a crowd. Give one number here.')
    const clip =
      'clip' in options
        ? this.toClip(options.clip, options)
        : new Clip({
            name: options.property,
            channels: [{ ...options, target: this.nodeOf(options.target) }],
          })
    const track = new Track(this, clip, controller, layer)
    // Nobody is there to catch what goes wrong by then.
    if ('clip' in options)
      deferred.arrival?.then(() => this.#retarget(track, options)).catch((error) => warn(`${error}`))
    this.#install(track, options)
    return track
  }

  /** For a track that was bound by name, since the code that retargets had not arrived. */
  #retarget(track: Track, options: TrackSettings & { clip: ClipLike }): void {
    const { tracks } = this
    const clip = tracks.includes(track) ? this.toClip(options.clip, options) : track.clip
    if (clip === track.clip) return
    track.remove()
    this.#install(Object.assign(track, { clip, bones: undefined }), options)
    this.tracks = tracks
  }

  #install(track: Track, options: TrackOptions<ClipLike>): void {
    const { clip, controller, layer } = track
    const { clock } = this.director
    const reference = this.#referenceOf(track, options)
    const { routes, lost } = this.bind(track, options, !('clip' in options))
    controller.adopt(clock)
    this.attach(track, reference)

    this.restructure()
    this.#since = clock.time
    track.hasValues = routes.length > 0
    controller.setTrack(track, true)
    if (layer !== BASE_LAYER && layer.fader.clock.root !== controller.clock.root)
      layer.fader.clock = controller.clock
    for (const route of routes) route.slot.add(toFeed(route, track, reference))
    this.tracks = [...this.tracks, track]
    if (track.hasValues) this.setSlots(this.slots.concat(routes.map((route) => route.slot)))
    if (lost.length === 0) return

    const warnOfLost = (): void => {
      if (track.clip === clip && this.tracks.includes(track))
        warn(`Clip "${clip.name}" has channels with no target, which move nothing: ${listNames(lost)}.`)
    }
    // Retargeting may yet find their bones.
    if (deferred.arrival) void deferred.arrival.then(warnOfLost)
    else warnOfLost()
  }

  /** Poses this alone at a world time, and fires its events. Returns how long the result stays valid. */
  animate(time: number): number {
    this.checkAlive()
    return this.director.animateOnly((this.#alone ??= [this]), time)
  }

  /** Removes its tracks and frees what it holds. It can't be used afterwards. */
  dispose(): void {
    if (this.disposed) return
    for (const track of this.tracks) track.remove()
    this.disposed = this.director.hasDisposed = true
    this.mover = undefined
    this.compile()
  }

  /** @internal */
  removeTrack(track: Track): void {
    if (!this.tracks.includes(track)) return
    this.restructure()
    track.bones?.release()
    track.controller.setTrack(track, false)
    this.tracks = this.tracks.filter((each) => each !== track)
    if (!track.hasValues) return
    for (const slot of this.slots) slot.remove(track)
    this.setSlots(this.slots.filter(({ feeds }) => feeds.some((feed) => feed.track.animator === this)))
  }

  /** @internal Tracks, inputs or modifiers came or went. It is compiled again when it is next needed. */
  restructure(): void {
    this.edit()
    this.isCompiled = false
  }

  /** @internal Announces a change to its numbers. No other animator is evaluated again for it. */
  edit(): void {
    this.director.clock.edit()
    this.isEdited = true
  }

  /** @internal Reads refs and getters. Groups take in the changes that have been asked of them. */
  poll(isFrame: boolean): void {
    if (!this.isCompiled) this.compile()
    if (this.#isNew) for (const { controller } of this.tracks) if (!controller.group) controller.poll()
    this.#isNew = false
    const polled = this.#polled
    for (let i = 0; i < polled.length; i++) polled[i].poll(isFrame)
  }

  /** @internal Evaluates its controllers at the clock's time. Only a frame, and not a read, collects events. */
  advance(isFrame: boolean): void {
    const { clock } = this.director
    if (!this.isCompiled) this.compile()
    if (this.isRelisted) listTracks(this)
    this.isEdited = this.isRelisted = false
    now.clock = clock
    now.time = now.within = clock.time
    advanceRow(this, now, clock.jumps, isFrame)
  }

  /** @internal Writes what is not a bone. */
  applyValues(): void {
    const slots = this.#otherSlots
    this.#firstSlot?.apply(LAST_FRAME)
    for (let i = 0; i < slots.length; i++) slots[i].apply(LAST_FRAME)
  }

  /** @internal Carries the pose to whatever shows it. */
  present(): void {}

  /** @internal Takes in what was changed or skipped since its last frame, at that frame's time. */
  refresh(): void {
    if (this.isUpdating || this.disposed || !(this.isEdited || this.hasSkipped)) return
    const { clock } = this.director
    const { time, previous } = clock
    this.isUpdating = true
    holdBlocks()
    try {
      if (this.isEdited) {
        if (!this.isCompiled) this.compile()
        clock.time = clock.previous = cells[this.row + TIME]
        clock.pass++
        this.poll(false)
        this.advance(false)
      }
      this.catchUp()
    } finally {
      if (clock.time !== time || clock.previous !== previous) clock.pass++
      clock.time = time
      clock.previous = previous
      this.isUpdating = false
      releaseBlocks()
    }
  }

  /** @internal How much of the stage's time can pass before anything of it changes. */
  steadyFor(): number {
    const { tracks, layers } = this
    let steady = Infinity
    for (let i = 0; i < layers.length; i++) if (layers[i].fader.isFading) return 0
    for (let i = 0; i < tracks.length && steady > 0; i++) {
      if (!tracks[i].controller.isInPlay) continue
      measureSteadiness(tracks[i].controller)
      steady = Math.min(steady, steadiness.time)
    }
    // V8 boxes an Infinity that it has worked out, and not the constant.
    if (steady === Infinity) return Infinity
    return steady
  }

  /** @internal */
  checkAlive(): void {
    if (this.disposed) throw new SinewError('disposed', 'It was used after dispose(). Make a new one.')
  }

  /** @internal Writes the values for a reader, whether or not it is shown. */
  protected catchUp(): void {
    this.applyValues()
  }

  /** @internal Lists what its tracks depend on. */
  protected compile(): void {
    const { tracks } = this
    const controllers = tracks.map(({ controller }) => controller)
    const tops = distinct(controllers.flatMap((controller) => topGroupOf(controller) ?? []))
    const live = controllers.flatMap((controller) => (controller.group ? [] : controller.listPolled()))
    this.layers = distinct(tracks.map(({ layer }) => layer).filter((layer) => layer !== BASE_LAYER))
    this.#polled = distinct<Polled>([
      ...live,
      ...tops.flatMap((group) => group.listPolled()),
      ...this.layers.map(({ fader }) => fader),
    ])
    for (const list of this.#dependencies) list.delete(this)
    this.#dependencies = distinct([
      ...this.layers.flatMap(({ dependents, fader }) => [dependents, ...fader.clock.dependents]),
      ...controllers.flatMap(({ clock }) => clock.dependents),
    ])
    for (const list of this.#dependencies) list.add(this)
    const time = Number.isNaN(this.#since) ? cells[this.row + TIME] : this.#since
    if (tracks.length > this.#capacity)
      this.reserve((this.#capacity = Math.max(tracks.length, 2 * this.#capacity)))
    cells[this.row + TIME] = time
    this.#since = NaN
    listTracks(this)
    this.isCompiled = this.#isNew = true
  }

  /** @internal Moves to a row with room for this many tracks, and for `more` numbers after it. */
  protected reserve(tracks: number, more = 0): void {
    this.row = claimCells(this, sizeOfRow(tracks) + more)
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
  protected attach(_track: Track, _reference: ReferencePose): void {}

  /** @internal */
  setSlots(slots: Slot[]): void {
    this.slots = distinct(slots)
    this.#firstSlot = slots[0]
    this.#otherSlots = distinct(this.slots.slice(1))
  }

  #referenceOf({ layer, clip }: Track, settings: TrackSettings): ReferencePose {
    const { reference } = layer
    if (layer.blend !== 'additive') return 'rest'
    if (reference === 'first') return { clip, time: 0 }
    if (typeof reference === 'string') return reference
    return { clip: this.toClip(reference.clip, settings), time: reference.time ?? 0 }
  }
}

function toFeed(route: Route & { channel: Channel }, track: Track, frame: ReferencePose): Feed {
  const { curve, channel } = route
  const feed = new Feed(track, route)
  if (typeof frame === 'string') return feed
  const same = frame.clip.channels.find(
    (each) => each.target === channel.target && each.property === channel.property,
  )
  if (same?.sequence.size !== curve.size) return feed
  feed.reference = new Float64Array(curve.size)
  same.sequence.read({ clipTime: frame.time, position: frame.time }, feed.reference)
  return feed
}
