import { checkChoice, checkNumber, SinewError } from '../errors'
import { Clock, type Instant } from './clock'
import type { Loop } from './controller-options'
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

type Setting = 'speed' | 'offset' | 'start' | 'time'

/**
 * The half of a controller that turns world time into clip time. It accumulates nothing: clip time is a
 * reference position plus speed times the world time since a reference time.
 */
export abstract class Timing {
  /** @internal */
  position = 0
  /** @internal */
  clipTime = 0
  /** The duration of its longest track. */
  duration = 0
  /** @internal */
  clock = NO_CLOCK
  /** @internal Clip time per clock time: 0 while paused. */
  rate = 1
  /** @internal */
  activeFrom = -Infinity
  /** @internal */
  activeUntil = Infinity
  /** @internal The timings that were given for each instance. A crowd lays them over the controller's own. */
  each: Partial<Record<Setting, Float32Array>> | undefined = undefined
  #speed = 1
  #liveSpeed: LiveInput<number> | undefined = undefined
  #pinned: Input<number> | undefined = undefined
  #pinnedTime = 0
  #anchor = 0
  #anchorTime = 0
  #offset = 0
  #start: number | undefined = undefined
  /** Whether it has never been placed or re-anchored, so that a speed still counts as its first. */
  #atStart = true
  #fromEnd = false
  #loop: Loop = true
  #paused = false
  #isRead = false

  /** The time in the clip now, after looping or clamping. Setting it is {@link setPosition}. */
  abstract time: number

  /** @internal Announces a change to it, and returns the time at which that happens. */
  abstract edit(): number

  /** @internal It was moved by hand, rather than by time passing. */
  protected abstract jumped(): void

  /** @internal Whether anything that it drives moves on after the clip's end. */
  protected abstract runsOn(): boolean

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

  /** Whether the clip repeats, bounces or holds its ends. */
  get loop(): Loop {
    return this.#loop
  }

  set loop(loop: Loop) {
    checkChoice("A controller's loop", loop, [true, false, 'pingpong'])
    // The laps so far would put the new mode at another frame.
    if (loop !== this.#loop && this.#isRead) this.setPosition(this.time)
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
    this.jumped()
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
    this.jumped()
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
    this.jumped()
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

  /** @internal Joins a clock, unless it has one. */
  adopt(clock: Clock): void {
    if (this.clock !== NO_CLOCK) return
    this.clock = clock
    clock.edit()
    const fallback = this.#atStart && this.activeFrom > -Infinity ? this.activeFrom : clock.defaultStart
    if (this.#start === undefined) this.#start = this.#anchorTime = fallback
    this.jumped()
  }

  /** @internal Reads the speed and the time, where they come from refs or getters. */
  protected readTiming(): void {
    const isFirst = !this.#isRead && this.#atStart
    this.#isRead = true
    if (this.#liveSpeed) {
      const speed = readInput(this.#liveSpeed) ?? NaN
      if (speed !== this.#speed && Number.isFinite(speed)) {
        this.#changeSpeed(speed, isFirst ? this.#anchorTime : this.clock.previous)
      }
    }
    if (this.#pinned !== undefined) {
      const time = readInput(this.#pinned) ?? NaN
      if (Number.isFinite(time)) this.#pinnedTime = time
    }
  }

  /** @internal Sets `position` for any moment. */
  protected locate(at: Instant): void {
    if (this.#pinned !== undefined) this.position = this.#pinnedTime + this.#offset
    else this.position = this.beginning + this.#anchor + this.rate * (at.time - this.#anchorTime)
  }

  /** @internal Its `position` at some `time`, if from there it only loops on at a fixed rate. */
  protected steadyLoop(): { position: number; time: number } | undefined {
    const live = (this.#liveSpeed ?? this.#pinned) !== undefined
    if (live || this.#loop !== true || this.#fromEnd || this.duration === 0) return undefined
    return { position: this.beginning + this.#anchor, time: this.#anchorTime }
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
  #shared<T>(timing: Setting, input: PerInstance<T>, neutral: number): T | number {
    const array = isPerInstance(input) ? input : undefined
    if (array !== this.each?.[timing]) {
      this.edit()
      this.each = { ...this.each, [timing]: array }
    }
    return array ? neutral : (input as T)
  }

  /** @internal Takes clip time from an input, or with none from the clock again. */
  protected pin(input: PerInstance<Input<number> | undefined>): void {
    const time = this.#shared('time', input, 0)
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
    const unseen = !this.#isRead && this.clock === NO_CLOCK && time === 0
    if (this.#atStart && (waiting || unseen)) this.#fromEnd = speed < 0
    else if (rate !== this.rate) {
      let position = this.positionAt(time)
      // A clip that has ended turns back at once, rather than first undoing the time that it stood still.
      if (this.#loop === false && this.duration > 0 && !this.runsOn()) {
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
