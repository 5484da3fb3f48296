import { checkNumber } from '../errors'
import { Clock, type Dependent } from './clock'
import { checkInput, readInput, type Input } from './input'
import { evaluated, type Moment } from './moment'

/** How a {@link Timeline} runs. */
export interface TimelineOptions {
  /** Takes the time from here, such as a scroll position or an audio element, instead of running. */
  time?: Input<number>
  /** The rate at which its time runs. Changing it causes no jump. Default 1. */
  speed?: Input<number>
  /** Holds its time where it is. Default false. */
  paused?: boolean
}

/**
 * A clock of its own for some controllers: give it to them as their `clock`. It starts at 0.
 *
 * @example
 * const slow = new Timeline(stage.clock, { speed: 0.25 })
 * hero.play('Run', { clock: slow })
 */
export class Timeline extends Clock {
  readonly #parent: Clock
  readonly #dependents = new Set<Dependent>()
  #source: Input<number> | undefined
  #speed: Input<number> = 1
  #paused = false
  #ownRate = 1
  #anchor = 0
  #anchorTime = 0
  #seeks = 0
  #started = false
  #syncedPass = -1
  /** The source's value at a seek. The sought time holds until the source moves. */
  #overruled = NaN

  constructor(parent: Clock, options: TimelineOptions = {}) {
    super()
    this.#parent = parent
    this.root = parent.root
    this.set(options)
  }

  /** Whether it stands still. */
  get paused(): boolean {
    return this.#paused
  }

  set paused(paused: boolean) {
    this.set({ time: this.#source, speed: this.#speed, paused })
  }

  /** How fast it runs when not paused. */
  get speed(): number {
    return readInput(this.#speed) ?? 1
  }

  set speed(speed: Input<number>) {
    this.set({ time: this.#source, speed, paused: this.#paused })
  }

  /** @internal */
  override get defaultStart(): number {
    return this.#source === undefined ? this.time : 0
  }

  /** @internal */
  override get isPaused(): boolean {
    return this.#source === undefined && this.rate === 0
  }

  /** @internal */
  override get dependents(): Set<Dependent>[] {
    return [this.#dependents, ...this.#parent.dependents]
  }

  /** Replaces all of its options. */
  set({ time, speed = 1, paused = false }: TimelineOptions): void {
    if (time !== undefined) checkInput("A timeline's time", time)
    checkInput("A timeline's speed", speed)
    this.#reanchor()
    this.#source = time
    this.#speed = speed
    this.#paused = paused
    if (typeof speed === 'number' || paused) this.#ownRate = paused ? 0 : this.speed
  }

  /** Jumps to `time` and fires no events. With a `time` input, it stays there until the input changes. */
  seek(time: number): void {
    checkNumber('The time to seek', time)
    this.#reanchor()
    this.time = this.previous = this.#anchor = time
    this.#overruled = this.#source === undefined ? NaN : (readInput(this.#source) ?? NaN)
    this.#seeks++
  }

  /** @internal */
  override sync(): void {
    if (this.#syncedPass === this.root.pass) return
    this.#syncedPass = this.root.pass
    const parent = this.#parent
    parent.sync()
    if (this.#source === undefined) this.#run()
    else this.#follow(this.#source)
    this.jumps = this.#seeks + (this.#source === undefined ? parent.jumps : this.root.jumps)
  }

  /** @internal */
  override locate(moment: Moment): void {
    this.sync()
    // A time that comes from an input is known for the present alone.
    if (moment.clock === this || this.#source !== undefined) return super.locate(moment)
    this.#parent.locate(moment)
    evaluated.time = this.#anchor + this.#ownRate * (evaluated.time - this.#anchorTime)
    evaluated.within = this.#anchor + this.#ownRate * (evaluated.within - this.#anchorTime)
    evaluated.jumps = this.jumps
  }

  #run(): void {
    const parent = this.#parent
    const rate = this.#paused ? 0 : (readInput(this.#speed) ?? 1)
    this.previous = this.#anchor + this.#ownRate * (parent.previous - this.#anchorTime)
    if (rate !== this.#ownRate && Number.isFinite(rate)) {
      this.#anchor = this.previous
      this.#anchorTime = parent.previous
      this.#ownRate = rate
    }
    this.time = this.#anchor + this.#ownRate * (parent.time - this.#anchorTime)
    this.rate = this.#ownRate * parent.rate
  }

  #follow(source: Input<number>): void {
    const time = readInput(source) ?? NaN
    this.previous = this.time
    this.rate = 0
    if (!Number.isFinite(time) || time === this.#overruled) return
    if (!this.#started) {
      this.#seeks++
      this.previous = time
    }
    this.#started = true
    this.#overruled = NaN
    this.time = time
  }

  #reanchor(): void {
    this.#parent.edit()
    for (const animator of this.#dependents) animator.isEdited = true
    const now = this.#parent.time
    // Before its first options there is nothing to catch up with.
    if (this.#syncedPass >= 0 && this.#source === undefined) {
      this.time = this.#anchor + this.#ownRate * (now - this.#anchorTime)
    }
    this.#anchor = this.time
    this.#anchorTime = now
    this.#syncedPass = this.root.pass
    this.root.pass++
  }
}
