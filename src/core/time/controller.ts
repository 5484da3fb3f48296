import { checkNumber } from '../errors'
import type { Track } from '../track'
import type { Instant } from './clock'
import type { ControllerGroup, ControllerOptions, Law } from './controller-options'
import { EventCursor } from './events'
import { Fader } from './fader'
import type { Input, PerInstance } from './input'
import { Timing } from './timing'

let created = 0

/** Gives any number of tracks their clip time and their weight, as a function of world time. */
export class Controller extends Timing {
  /** The weight that its tracks had in the last frame, after fades, transitions and the active interval. */
  influence = 0
  /** What a transition knows it by. */
  name: string | undefined = undefined
  /** The tracks that it drives. */
  tracks: readonly Track[] = []
  /** @internal */
  group: ControllerGroup | undefined = undefined
  /** @internal Exists while there is a listener. */
  cursor: EventCursor | undefined = undefined
  /** @internal */
  readonly fader = new Fader()
  /** @internal */
  readonly serial = created++
  #order = 0
  #enabled = true
  #tickedPass = -1
  #readPass = -1

  constructor(options: ControllerOptions = {}) {
    super()
    this.set(options)
    if (options.clock) this.adopt(options.clock)
  }

  /** Changes the options that are given, and leaves the others. */
  set(options: Omit<ControllerOptions, 'clock'>): void {
    const { fade, active, start, offset, loop, order, speed, paused, weight } = options
    this.#wakeTracks()
    if ('name' in options) this.name = options.name
    if (fade !== undefined) this.fader.fade = checkNumber("A controller's fade", fade, 0)
    if (active) this.setActiveInterval(active[0], active[1])
    if (start !== undefined) this.start = start
    if (offset !== undefined) this.offset = offset
    if (loop !== undefined) this.loop = loop
    if (order !== undefined) this.order = order
    if (speed !== undefined) this.speed = speed
    if (paused !== undefined) this.paused = paused
    if (weight !== undefined) this.weight = weight
    if ('time' in options) this.pin(options.time)
    if (options.onEnd ?? options.onEvent) this.cursor ??= this.group?.cursorFor(this) ?? new EventCursor(this)
    if (this.cursor && 'onEnd' in options) this.cursor.onEnd = options.onEnd
    if (this.cursor && 'onEvent' in options) this.cursor.onEvent = options.onEvent
  }

  /** The weight that was asked for. With a `fade`, {@link influence} takes that long to get there. */
  get weight(): number {
    return this.fader.target
  }

  set weight(weight: PerInstance<Input<number>>) {
    this.#wakeTracks()
    this.fader.set("A controller's weight", weight, this.clock)
  }

  /** While false it has no effect and fires no events. Its time runs on. */
  get enabled(): boolean {
    return this.#enabled
  }

  set enabled(enabled: boolean) {
    this.edit()
    this.#enabled = enabled
  }

  /** Where order matters, higher comes later; equal ones go in order of creation. */
  get order(): number {
    return this.#order
  }

  set order(order: number) {
    this.edit()
    this.#order = checkNumber("A controller's order", order)
  }

  /** The time in the clip now, after looping or clamping. Setting it is {@link setPosition}. */
  get time(): number {
    const { position, clipTime, influence } = this
    this.clock.sync()
    this.evaluate(this.clock)
    const now = this.clipTime
    // A pose that is yet to be solved reads these, and the clock may have moved on without it.
    this.position = position
    this.clipTime = clipTime
    this.influence = influence
    return now
  }

  set time(time: number) {
    this.setPosition(time)
  }

  /** Removes all of its tracks. */
  stop(): void {
    for (const track of this.tracks) track.remove()
  }

  /** @internal */
  edit(): number {
    this.#wakeTracks()
    return this.clock.edit()
  }

  /** @internal Its law around now, if it only loops on at a fixed weight and rate. */
  law(): Law | undefined {
    const own = this.ownLaw()
    const law = own && this.group ? this.group.lawOf?.(this, own) : own
    return law && this.clock.time >= law.from && this.clock.time < law.until ? law : undefined
  }

  /** @internal The same, were it in no group. */
  ownLaw(): Law | undefined {
    const { clock, rate, activeUntil: until } = this
    const from = Math.max(this.activeFrom, this.fader.settledAt)
    const loop = this.cursor || clock !== clock.root || from === Infinity ? undefined : this.steadyLoop()
    return loop && { base: loop.position, anchor: 0, rate, time: loop.time, stride: 1, from, until }
  }

  /** @internal */
  setTracks(tracks: readonly Track[]): void {
    // Tracks come and go one at a time, and one controller may have thousands: don't visit them all each time.
    const added = tracks.length > this.tracks.length
    let duration = added ? Math.max(this.duration, tracks[tracks.length - 1].clip.duration) : 0
    for (let i = 0; i < tracks.length && duration < this.duration; i++) {
      duration = Math.max(duration, tracks[i].clip.duration)
    }
    if (duration !== this.duration) this.#wakeTracks()
    this.tracks = tracks
    this.duration = duration
  }

  /** @internal Reads refs and getters, and evaluates at the clock's time, once in each pass. */
  tick(): void {
    const { clock } = this
    if (this.#tickedPass === clock.root.pass) return
    this.#tickedPass = clock.root.pass
    this.readInputs()
    this.group?.tick()
    this.evaluate(clock)
  }

  /** @internal Reads refs and getters, once in each pass. A group does this for all of its members at once. */
  readInputs(): void {
    const { clock } = this
    if (this.#readPass === clock.root.pass) return
    this.#readPass = clock.root.pass
    clock.sync()
    this.fader.tick(clock)
    this.readTiming()
  }

  /** @internal Sets `position`, `clipTime` and `influence` for any moment. */
  evaluate(at: Instant): void {
    const { time } = at
    this.locate(at)
    this.fader.evaluate(at)
    this.influence =
      this.#enabled && time >= this.activeFrom && time < this.activeUntil ? this.fader.value : 0
    this.group?.steer(this, at)
    this.wrap()
  }

  /** @internal */
  protected jumped(): void {
    this.cursor?.jump()
  }

  /** @internal */
  protected runsOn(): boolean {
    return this.tracks.some((track) => track.runsOn)
  }

  #wakeTracks(): void {
    for (let i = 0; i < this.tracks.length; i++) this.tracks[i].animator.wake()
  }
}
