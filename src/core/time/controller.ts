import { checkChoice, checkNumber, SinewError } from '../errors'
import type { Track } from '../track'
import { Clock, type Instant } from './clock'
import type { ControllerGroup, ControllerOptions, Loop } from './controller-options'
import { EventCursor } from './events'
import { Fader } from './fader'
import {
  checkInput,
  isLive,
  isPerInstance,
  readInput,
  type Input,
  type LiveInput,
  type PerInstance,
} from './input'

/** Stands in until a controller's first track tells it which stage it is on. */
const NO_CLOCK = /* @__PURE__ */ new Clock()
let created = 0

type Timing = 'speed' | 'offset' | 'start' | 'time'

/**
 * Turns world time into clip time and a weight for any number of tracks. It accumulates nothing: clip time
 * is a reference position plus speed times the world time since a reference time.
 */
export class Controller {
  /** @internal */
  position = 0
  /** @internal */
  clipTime = 0
  /** The weight that its tracks had in the last frame, after fades, transitions and the active interval. */
  influence = 0
  /** The duration of its longest track. */
  duration = 0
  /** What a transition knows it by. */
  name: string | undefined = undefined
  /** The tracks that it drives. */
  tracks: readonly Track[] = []
  /** @internal */
  clock = NO_CLOCK
  /** @internal */
  group: ControllerGroup | undefined = undefined
  /** @internal Exists while there is a listener. */
  cursor: EventCursor | undefined = undefined
  /** @internal */
  readonly fader = new Fader()
  /** @internal */
  readonly serial = created++
  /** @internal Clip time per clock time: 0 while paused. */
  rate = 1
  /** @internal */
  activeFrom = -Infinity
  /** @internal */
  activeUntil = Infinity
  /** @internal The timings that were given for each instance. A crowd lays them over the controller's own. */
  each: Partial<Record<Timing, Float32Array>> | undefined = undefined
  #speed = 1
  #liveSpeed: LiveInput<number> | undefined = undefined
  #pinned: Input<number> | undefined = undefined
  #pinnedTime = 0
  #anchor = 0
  #anchorTime = 0
  #offset = 0
  #order = 0
  #start: number | undefined = undefined
  /** Whether it has never been placed or re-anchored, so that a speed still counts as its first. */
  #atStart = true
  #fromEnd = false
  #loop: Loop = true
  #paused = false
  #enabled = true
  #tickedPass = -1
  #readPass = -1

  constructor(options: ControllerOptions = {}) {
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
    if ('time' in options) this.#pin(this.#shared('time', options.time, 0))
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

  /** Setting it is {@link setSpeed} at the current time. */
  get speed(): number {
    return this.#speed
  }

  set speed(input: PerInstance<Input<number>>) {
    const speed = this.#shared('speed', input, 1)
    checkInput("A controller's speed", speed)
    if (typeof speed === 'function') this.edit()
    else this.setSpeed(readInput(speed) ?? this.#speed)
    this.#liveSpeed = isLive(speed) ? speed : undefined
  }

  /** Holds the clip where it is. */
  get paused(): boolean {
    return this.#paused
  }

  set paused(paused: boolean) {
    const now = this.edit()
    this.#paused = paused
    this.#changeSpeed(this.#speed, now)
  }

  /** While false it has no effect and fires no events. Its time runs on. */
  get enabled(): boolean {
    return this.#enabled
  }

  set enabled(enabled: boolean) {
    this.edit()
    this.#enabled = enabled
  }

  /** Whether the clip repeats, bounces or holds its ends. */
  get loop(): Loop {
    return this.#loop
  }

  set loop(loop: Loop) {
    checkChoice("A controller's loop", loop, [true, false, 'pingpong'])
    // The laps so far would put the new mode at another frame.
    if (loop !== this.#loop && this.#tickedPass >= 0) this.setPosition(this.time)
    this.edit()
    this.#loop = loop
  }

  /** Added to clip time. */
  get offset(): number {
    return this.#offset
  }

  set offset(input: PerInstance<number>) {
    const offset = this.#shared('offset', input, 0)
    if (offset === this.#offset) return
    this.edit()
    this.#offset = checkNumber("A controller's offset", offset)
    this.cursor?.jump()
  }

  /** Where order matters, higher comes later; equal ones go in order of creation. */
  get order(): number {
    return this.#order
  }

  set order(order: number) {
    this.edit()
    this.#order = checkNumber("A controller's order", order)
  }

  /** The world time at which the clip begins. Setting it plays the clip again from then. */
  get start(): number {
    return this.#start ?? this.#anchorTime
  }

  set start(input: PerInstance<number>) {
    const start = this.#shared('start', input, 0)
    this.edit()
    this.#start = this.#anchorTime = checkNumber("A controller's start", start)
    this.#anchor = 0
    this.#atStart = true
    this.#fromEnd = this.#speed < 0
    this.cursor?.jump()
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

  /** Whether a clip that does not loop has reached its end, or its beginning when it plays backwards. */
  get hasEnded(): boolean {
    return this.#loop === false && (this.#speed < 0 ? this.time <= 0 : this.time >= this.duration)
  }

  /** @internal The position from which it sets out. */
  get beginning(): number {
    return this.#offset + (this.#fromEnd ? this.duration : 0)
  }

  /** The position at a world time, before looping or clamping. */
  positionAt(worldTime: number): number {
    return this.beginning + this.#anchor + this.rate * (worldTime - this.#anchorTime)
  }

  /** Makes the position `position` at `worldTime`, which defaults to now. It is a seek: no events fire. */
  setPosition(position: number, worldTime?: number): void {
    const now = this.edit()
    checkNumber("A controller's position", position)
    this.#anchorTime = checkNumber('The world time', worldTime ?? now)
    this.#anchor = position - this.beginning
    this.#atStart = false
    if (worldTime !== undefined || this.clock !== NO_CLOCK) this.#start ??= this.#anchorTime
    this.cursor?.jump()
  }

  /**
   * Changes the playback rate without a jump: the clip time at `worldTime`, which defaults to now, stays what
   * it was. Zero holds; a negative rate plays backwards.
   */
  setSpeed(speed: number, worldTime?: number): void {
    const now = this.edit()
    this.#liveSpeed = undefined
    this.#changeSpeed(
      checkNumber("A controller's speed", speed),
      checkNumber('The world time', worldTime ?? now),
    )
  }

  /** Gives it effect from `start` until just before `end`, in world time. Clip time is not shifted. */
  setActiveInterval(start: number, end: number): void {
    if (!(start <= end)) {
      throw new SinewError(
        'invalid-value',
        `The active interval is ${start} to ${end}. It can't end before it starts.`,
      )
    }
    this.edit()
    this.activeFrom = start
    this.activeUntil = end
  }

  /** Moves the clip on, or back, by `delta`: wrapping if it loops, and firing the events that it passes. */
  addTime(delta: number): void {
    checkNumber('The time to add', delta)
    const now = this.edit()
    const moved = this.#loop === false ? Math.min(Math.max(this.time + delta, 0), this.duration) : NaN
    this.#anchor += this.#loop === false ? moved - this.positionAt(now) : delta
    this.#atStart = false
  }

  /** Removes all of its tracks. */
  stop(): void {
    for (const track of this.tracks) track.remove()
  }

  /** @internal Announces a change to it, and returns the time at which that happens. */
  edit(): number {
    this.#wakeTracks()
    return this.clock.edit()
  }

  /**
   * @internal If it only loops on at a fixed weight and rate: its `position` at some `time`, and the world
   * times around now in which that stays so.
   */
  law(): { position: number; time: number; from: number; until: number } | undefined {
    const { clock } = this
    const from = Math.max(this.activeFrom, this.fader.settledAt)
    const steered = this.group ?? this.cursor ?? this.#liveSpeed ?? this.#pinned
    const loops = this.#loop === true && !this.#fromEnd && this.duration > 0
    if (steered !== undefined || !loops || clock !== clock.root) return undefined
    if (clock.time < from || clock.time >= this.activeUntil) return undefined
    return { position: this.beginning + this.#anchor, time: this.#anchorTime, from, until: this.activeUntil }
  }

  /** @internal Joins a clock, unless it has one. */
  adopt(clock: Clock): void {
    if (this.clock !== NO_CLOCK) return
    this.clock = clock
    clock.edit()
    const fallback = this.#atStart && this.activeFrom > -Infinity ? this.activeFrom : clock.defaultStart
    if (this.#start === undefined) this.#start = this.#anchorTime = fallback
    this.cursor?.jump()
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
    const isFirst = this.#readPass < 0 && this.#atStart
    this.#readPass = clock.root.pass
    clock.sync()
    this.fader.tick(clock)
    if (this.#liveSpeed) {
      const speed = readInput(this.#liveSpeed) ?? NaN
      if (speed !== this.#speed && Number.isFinite(speed)) {
        this.#changeSpeed(speed, isFirst ? this.#anchorTime : clock.previous)
      }
    }
    if (this.#pinned !== undefined) {
      const time = readInput(this.#pinned) ?? NaN
      if (Number.isFinite(time)) this.#pinnedTime = time
    }
  }

  /** @internal Sets `position`, `clipTime` and `influence` for any moment. */
  evaluate(at: Instant): void {
    const { time } = at
    if (this.#pinned !== undefined) this.position = this.#pinnedTime + this.#offset
    else this.position = this.beginning + this.#anchor + this.rate * (time - this.#anchorTime)
    this.fader.evaluate(at)
    this.influence =
      this.#enabled && time >= this.activeFrom && time < this.activeUntil ? this.fader.value : 0
    this.group?.steer(this, at)
    this.wrap()
  }

  /** @internal Sets `clipTime` from `position`. */
  wrap(): void {
    const { position, duration } = this
    if (this.#loop === false || duration === 0) {
      this.clipTime = position < 0 ? 0 : position > duration ? duration : position
      return
    }
    const period = this.#loop === true ? duration : 2 * duration
    const phase = Math.max(0, position - Math.floor(position / period) * period)
    if (phase === 0 && this.#fromEnd && this.#loop === true) this.clipTime = duration
    else this.clipTime = phase > duration ? period - phase : phase
  }

  /** @internal Whether clip time comes from an input rather than from the clock. */
  get isPinned(): boolean {
    return this.#pinned !== undefined
  }

  /** Sets an array aside for the crowd, and returns what all instances share. */
  #shared<T>(timing: Timing, input: PerInstance<T>, neutral: number): T | number {
    const array = isPerInstance(input) ? input : undefined
    if (array !== this.each?.[timing]) {
      this.edit()
      this.each = { ...this.each, [timing]: array }
    }
    return array ? neutral : (input as T)
  }

  #wakeTracks(): void {
    for (let i = 0; i < this.tracks.length; i++) this.tracks[i].animator.wake()
  }

  #pin(time: Input<number> | undefined): void {
    if (time !== undefined) checkInput("A controller's time", time)
    else if (this.#pinned !== undefined) this.setPosition(this.#pinnedTime + this.#offset)
    this.edit()
    this.#pinned = time
    if (typeof time === 'number') this.#pinnedTime = time
  }

  #changeSpeed(speed: number, time: number): void {
    const rate = this.#paused ? 0 : speed
    const idle = this.#loop === false || time < this.activeFrom
    const waiting = time === this.#anchorTime || (time < this.#anchorTime && idle)
    const unseen = this.#tickedPass < 0 && this.clock === NO_CLOCK && time === 0
    if (this.#atStart && (waiting || unseen)) this.#fromEnd = speed < 0
    else if (rate !== this.rate) {
      let position = this.positionAt(time)
      // A clip that has ended turns back at once, rather than first undoing the time that it stood still.
      if (this.#loop === false && this.duration > 0 && !this.tracks.some((track) => track.clip.runsOn)) {
        position = this.rate > 0 ? Math.min(position, this.duration) : Math.max(position, 0)
      }
      this.#anchor = position - this.beginning
      this.#anchorTime = time
      this.#atStart = false
    }
    this.#speed = speed
    this.rate = rate
  }
}
