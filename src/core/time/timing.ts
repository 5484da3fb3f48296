import { checkChoice, checkNumber, SinewError } from '../errors'
import { cells, claimCells } from '../memory/cells'
import { NO_CLOCK, type Clock } from './clock'
import type { Loop } from './group'
import { checkInput, isLive, isPerInstance, readInput } from './input'
import type { Input, LiveInput, PerInstance } from './input'
import { change, evaluated, WHOLE } from './moment'
import { ANCHOR, ANCHOR_TIME, RATE } from './line'
import * as Cell from './playhead'

type Setting = 'speed' | 'offset' | 'start' | 'time'

/** The half of a controller that turns world time into clip time: a handle on the playhead in its record. */
export abstract class Timing {
  /** @internal The address of its record. */
  readonly at: number = claimCells(this, Cell.CONTROLLER)
  /** @internal */
  clock = NO_CLOCK
  /** @internal The timings that were given for each instance of a crowd. */
  each: Partial<Record<Setting, Float32Array>> | undefined = undefined
  /** @internal The playheads of the first `count` instances, once they differ. Every edit reaches them all. */
  playheads: Float64Array<ArrayBuffer> | undefined = undefined
  /** @internal */
  count = 0
  /** @internal Each instance's own offset and time, as they were last read. */
  shifts: Float64Array<ArrayBuffer> | undefined = undefined
  /** @internal What its `time` option was given. */
  pinned: Input<number> | undefined = undefined
  #liveSpeed: LiveInput<number> | undefined = undefined
  #paused = false
  #isRead = false

  constructor() {
    for (const cell of [RATE, Cell.SPEED, Cell.IS_AT_START, Cell.LOOP]) cells[this.at + cell] = 1
    cells[this.at + Cell.START] = cells[this.at + Cell.PINNED] = NaN
    cells[this.at + Cell.ACTIVE_FROM] = -Infinity
    cells[this.at + Cell.ACTIVE_UNTIL] = Infinity
  }

  /** The time in the clip now, after looping or clamping. Setting it is {@link setPosition}. */
  abstract time: number

  /** @internal Announces a change to its numbers, which happens at the clock's time. */
  abstract edit(): void

  /** @internal Announces a change to what has to be polled, or to what a group has planned with. */
  protected abstract restructure(): void

  /** @internal It was moved by hand, rather than by time passing. */
  protected abstract jumped(instance: number): void

  /** @internal */
  protected abstract retimed(instance: number): void

  /** @internal Whether anything that it drives moves on after the clip's end. */
  protected abstract runsOn(): boolean

  /** The duration of its longest track. */
  get duration(): number {
    return cells[this.at + Cell.DURATION]
  }

  /** Setting it is {@link setSpeed} at the current time. */
  get speed(): number {
    return cells[this.at + Cell.SPEED]
  }

  set speed(input: PerInstance<Input<number>>) {
    const speed = isPerInstance(input) ? 1 : input
    checkInput("A controller's speed", speed)
    this.#setAside('speed', input)
    if (typeof speed === 'function') this.edit()
    else this.setSpeed(readInput(speed) ?? this.speed)
    this.#follow(isLive(speed) ? speed : undefined)
  }

  /** Holds the clip where it is. */
  get paused(): boolean {
    return this.#paused
  }

  set paused(paused: boolean) {
    this.edit()
    this.#paused = paused
    for (let i = WHOLE; i < this.count; i++) {
      change.to = this.numbersOf(i)[this.addressOf(i) + Cell.SPEED]
      change.time = this.clock.time
      this.changeSpeed(i)
    }
  }

  /** Whether the clip repeats, bounces or holds its ends. */
  get loop(): Loop {
    return Cell.LOOPS[cells[this.at + Cell.LOOP] | 0]
  }

  set loop(loop: Loop) {
    checkChoice("A controller's loop", loop, [true, false, 'pingpong'])
    this.edit()
    if (loop === this.loop) return
    // The laps so far would put the new mode at another frame.
    for (let i = WHOLE; i < this.count && this.#isRead; i++) this.anchor(i, this.timeOf(i), this.clock.time)
    cells[this.at + Cell.LOOP] = Cell.LOOPS.indexOf(loop)
    this.restructure()
  }

  /** Added to clip time. Default 0. */
  get offset(): number {
    return cells[this.at + Cell.OFFSET]
  }

  set offset(input: PerInstance<number>) {
    const offset = isPerInstance(input) ? 0 : checkNumber("A controller's offset", input)
    this.#setAside('offset', input)
    if (offset === this.offset) return
    this.edit()
    cells[this.at + Cell.OFFSET] = offset
    for (let i = WHOLE; i < this.count; i++) this.jumped(i)
  }

  /** The world time at which the clip begins. Setting it plays the clip again from then. */
  get start(): number {
    this.findStart(WHOLE)
    return evaluated.time
  }

  set start(input: PerInstance<number>) {
    const start = isPerInstance(input) ? 0 : checkNumber("A controller's start", input)
    this.#setAside('start', input)
    this.edit()
    for (let i = WHOLE; i < (this.each?.start ? 0 : this.count); i++) this.restart(i, start)
  }

  /** Whether a clip that does not loop has reached its end, or its beginning when it plays backwards. */
  get hasEnded(): boolean {
    return this.loop === false && (this.speed < 0 ? this.time <= 0 : this.time >= this.duration)
  }

  /** @internal Clip time per clock time: 0 while paused. */
  get rate(): number {
    return cells[this.at + RATE]
  }

  /** @internal Whether clip time comes from an input rather than from the clock. */
  get isPinned(): boolean {
    return this.pinned !== undefined
  }

  /** @internal Whether its time has to be polled on every frame. */
  protected get isLive(): boolean {
    return this.#liveSpeed !== undefined || isLive(this.pinned) || this.clock !== this.clock.root
  }

  /** The position at a world time, before looping or clamping. */
  positionAt(worldTime: number): number {
    evaluated.time = worldTime
    Cell.readPlayhead(cells, this.at, this.at)
    return evaluated.position
  }

  /** Makes the position `position` at `worldTime`, which defaults to now. It is a seek: no events fire. */
  setPosition(position: number, worldTime?: number): void {
    this.edit()
    checkNumber("A controller's position", position)
    const time = checkNumber('The world time', worldTime ?? this.clock.time)
    this.moveTo(position, time)
    const isTimed = worldTime !== undefined || this.clock !== NO_CLOCK
    if (isTimed && Number.isNaN(cells[this.at + Cell.START])) cells[this.at + Cell.START] = time
  }

  /**
   * Changes the playback rate without a jump: the clip time at `worldTime`, which defaults to now, stays what
   * it was. Zero holds; a negative rate plays backwards.
   */
  setSpeed(speed: number, worldTime?: number): void {
    this.edit()
    this.#follow(undefined)
    change.to = checkNumber("A controller's speed", speed)
    change.time = checkNumber('The world time', worldTime ?? this.clock.time)
    this.#changeSpeeds()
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
    cells[this.at + Cell.ACTIVE_FROM] = start
    cells[this.at + Cell.ACTIVE_UNTIL] = end
    this.restructure()
  }

  /** @internal Joins a clock, unless it has one. */
  adopt(clock: Clock): void {
    if (this.clock !== NO_CLOCK) return
    const { at } = this
    this.clock = clock
    clock.edit()
    const from = cells[at + Cell.IS_AT_START] ? cells[at + Cell.ACTIVE_FROM] : -Infinity
    if (Number.isNaN(cells[at + Cell.START]))
      cells[at + Cell.START] = cells[at + ANCHOR_TIME] = from > -Infinity ? from : clock.defaultStart
    this.jumped(WHOLE)
    this.restructure()
  }

  /** @internal With {@link addressOf}, where an instance's playhead is. */
  numbersOf(instance: number): Float64Array {
    return instance === WHOLE || instance >= this.count ? cells : this.playheads!
  }

  /** @internal */
  addressOf(instance: number): number {
    return instance === WHOLE || instance >= this.count ? this.at : instance * Cell.PLAYHEAD
  }

  /** @internal */
  findStart(instance: number): void {
    const numbers = this.numbersOf(instance)
    const at = this.addressOf(instance)
    evaluated.time = Number.isNaN(numbers[at + Cell.START])
      ? numbers[at + ANCHOR_TIME]
      : numbers[at + Cell.START]
  }

  /** @internal */
  restart(instance: number, start: number): void {
    const numbers = this.numbersOf(instance)
    const at = this.addressOf(instance)
    numbers[at + Cell.START] = numbers[at + ANCHOR_TIME] = start
    numbers[at + ANCHOR] = 0
    numbers[at + Cell.IS_AT_START] = 1
    numbers[at + Cell.IS_FROM_END] = Number(numbers[at + Cell.SPEED] < 0)
    this.jumped(instance)
  }

  /** @internal Gives one playhead the speed in `change`. */
  changeSpeed(instance: number): void {
    const numbers = this.numbersOf(instance)
    const at = this.addressOf(instance)
    const { to: speed, time } = change
    const rate = this.#paused ? 0 : speed
    const before = numbers[at + RATE]
    const anchorTime = numbers[at + ANCHOR_TIME]
    const isOnce = this.loop === false
    const isIdle = isOnce || time < cells[this.at + Cell.ACTIVE_FROM]
    const isWaiting = time === anchorTime || (time < anchorTime && isIdle)
    const isUnseen = !this.#isRead && this.clock === NO_CLOCK && time === 0
    if (numbers[at + Cell.IS_AT_START] && (isWaiting || isUnseen))
      numbers[at + Cell.IS_FROM_END] = Number(speed < 0)
    else if (rate !== before) {
      evaluated.time = time
      this.#readPlayhead(instance)
      let { position } = evaluated
      // A clip that has ended turns back at once, rather than first undoing the time that it stood still.
      if (isOnce && this.duration > 0 && !this.runsOn())
        position = before > 0 ? Math.min(position, this.duration) : Math.max(position, 0)
      numbers[at + ANCHOR] = position - evaluated.beginning
      numbers[at + ANCHOR_TIME] = time
      numbers[at + Cell.IS_AT_START] = 0
    }
    numbers[at + Cell.SPEED] = speed
    numbers[at + RATE] = rate
    if (rate !== before) this.retimed(instance)
  }

  /** @internal An instance's clip time now. */
  protected abstract timeOf(instance: number): number

  /** @internal Puts every playhead at a position, or has its group do so. */
  protected abstract moveTo(position: number, time: number): void

  /** @internal Adds an instance's own offset and time. They keep no history, so they need no playhead. */
  protected addArrays(instance: number): void {
    if (instance === WHOLE || !this.shifts) return
    evaluated.beginning += this.shifts[2 * instance]
    evaluated.position += this.shifts[2 * instance] + this.shifts[2 * instance + 1]
  }

  /** @internal Makes an instance's own playhead pass through a position at a time. */
  protected anchor(instance: number, position: number, time: number): void {
    const numbers = this.numbersOf(instance)
    const at = this.addressOf(instance)
    this.#readPlayhead(instance)
    numbers[at + ANCHOR] = position - evaluated.beginning
    numbers[at + ANCHOR_TIME] = time
    numbers[at + Cell.IS_AT_START] = 0
    this.jumped(instance)
  }

  /** @internal Reads the speed and the time, where they come from refs or getters. */
  protected pollTiming(): void {
    const { at } = this
    const isFirst = !this.#isRead && cells[at + Cell.IS_AT_START] === 1
    this.#isRead = true
    if (this.#liveSpeed) {
      const speed = readInput(this.#liveSpeed) ?? NaN
      change.to = speed
      change.time = isFirst ? cells[at + ANCHOR_TIME] : this.clock.previous
      if (speed !== cells[at + Cell.SPEED] && Number.isFinite(speed)) this.#changeSpeeds()
    }
    if (this.pinned !== undefined) {
      const time = readInput(this.pinned) ?? NaN
      if (Number.isFinite(time)) cells[at + Cell.PINNED] = time
    }
  }

  /** @internal Takes clip time from an input, or with none from the clock again. */
  protected pin(input: PerInstance<Input<number> | undefined>): void {
    const time = isPerInstance(input) ? 0 : input
    const before = this.pinned
    const pinned = cells[this.at + Cell.PINNED]
    if (time !== undefined) checkInput("A controller's time", time)
    this.#setAside('time', input)
    if (time === undefined && before !== undefined) this.setPosition(pinned + this.offset)
    this.edit()
    this.pinned = time
    cells[this.at + Cell.PINNED] = time === undefined ? NaN : typeof time === 'number' ? time : pinned || 0
    if (typeof time !== typeof before) this.restructure()
  }

  /** Where an instance's playhead has run to at `evaluated.time`. */
  #readPlayhead(instance: number): void {
    Cell.readPlayhead(this.numbersOf(instance), this.addressOf(instance), this.at)
    this.addArrays(instance)
  }

  /** Changes the speed of the whole, and of every instance unless an array gives theirs. */
  #changeSpeeds(): void {
    const { to, time } = change
    for (let i = WHOLE; i < (this.each?.speed ? 0 : this.count); i++) {
      change.to = to
      change.time = time
      this.changeSpeed(i)
    }
  }

  #follow(speed: LiveInput<number> | undefined): void {
    const wasLive = this.#liveSpeed !== undefined
    this.#liveSpeed = speed
    if (wasLive !== (speed !== undefined)) this.restructure()
  }

  /** Notes a crowd's array, or that there is none. */
  #setAside(setting: Setting, input: unknown): void {
    const array = isPerInstance(input) ? input : undefined
    if (array === this.each?.[setting]) return
    this.edit()
    this.each = { ...this.each, [setting]: array }
    this.restructure()
  }
}
