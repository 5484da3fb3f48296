import type { Sequence } from '../../../core/curves/sequence'
import { cells } from '../../../core/memory/cells'
import type { Clock } from '../../../core/time/clock'
import { Controller } from '../../../core/time/controller'
import type { ControllerOptions } from '../../../core/time/controller-options'
import { evaluated, PRESENT, type Moment } from '../../../core/time/moment'
import { DURATION, keepResult, wrap } from '../../../core/time/playhead'
import { steadyFor } from '../../../core/time/steadiness'
import { follow, type Timing, type Weighted } from './timing'

const here: Weighted = { clipTime: 0.5, position: 0.5, influence: 0.5 }

/** The character that a controller belongs to. */
export interface Home {
  clock: Clock
  edit(): void
  /** The controller that plays the file's clip there, if any does. */
  player(): Controller | undefined
}

/**
 * One character's copy of a controller in the file. Its position and its active interval each follow the
 * playhead of the clip until the program sets them; from then on they are in world time.
 */
export class AuthoredController extends Controller {
  followsPosition = true
  followsInterval = true
  readonly #timing: Timing
  readonly #sequences: Sequence[]
  readonly #home: Home
  readonly #repeats: boolean

  constructor(timing: Timing, sequences: Sequence[], home: Home) {
    super()
    const { position, worldTime, speed, weight } = timing
    this.#timing = timing
    this.#sequences = sequences
    this.#home = home
    this.#repeats = sequences.some((sequence) => sequence.loop)
    cells[this.at + DURATION] = sequences.reduce(
      (longest, sequence) => Math.max(longest, sequence.duration),
      0,
    )
    this.weight = weight
    super.setPosition(position, worldTime)
    super.setSpeed(speed, worldTime)
    this.clock = this.fader.clock = home.clock
  }

  override set(options: Omit<ControllerOptions, 'clock'>): void {
    if (options.time !== undefined) this.#takeOver()
    super.set(options)
  }

  override get paused(): boolean {
    return super.paused
  }

  override set paused(paused: boolean) {
    if (paused) this.#takeOver()
    super.paused = paused
  }

  override get offset(): number {
    return super.offset
  }

  override set offset(offset: number) {
    this.#takeOver()
    super.offset = offset
  }

  override get start(): number {
    return super.start
  }

  override set start(start: number) {
    this.#takeOver()
    super.start = start
  }

  override get hasEnded(): boolean {
    return !this.#repeats && (this.speed < 0 ? this.time <= 0 : this.time >= this.duration)
  }

  override positionAt(worldTime: number): number {
    const player = this.followsPosition && this.#home.player()
    if (!player) return super.positionAt(worldTime)
    follow(this.#timing, { clipTime: player.time, position: player.position }, here)
    return here.position + this.rate * player.rate * (worldTime - player.clock.time)
  }

  override setPosition(position: number, worldTime?: number): void {
    this.#takeOver()
    super.setPosition(position, worldTime)
  }

  override setSpeed(speed: number, worldTime?: number): void {
    this.#takeOver()
    super.setSpeed(speed, worldTime)
  }

  override addTime(delta: number): void {
    this.#takeOver()
    super.addTime(delta)
  }

  override setActiveInterval(start: number, end: number): void {
    super.setActiveInterval(start, end)
    this.followsInterval = false
  }

  /** Its tracks are the clip's, so they stay; they only stop having an effect. */
  override stop(): void {
    this.enabled = false
  }

  /** It has no tracks to tell the character of a change. */
  override edit(): void {
    super.edit()
    // The base class makes its first changes before this one's fields are there.
    if (#home in this) this.#home?.edit()
  }

  /** Brings `position` and `influence` to the present. */
  tick(): void {
    this.clock = this.fader.clock = this.#home.player()?.clock ?? this.clock
    this.poll()
    this.evaluate(PRESENT)
    keepResult(this.at)
  }

  override evaluate(moment: Moment): void {
    super.evaluate(moment)
    const player = this.followsPosition && this.#home.player()
    if (player) follow(this.#timing, player, here)
    if (player) evaluated.position = here.position
    // In M3G it is the sequence that loops, never the controller.
    if (this.#repeats) wrap(this.at)
    else evaluated.clipTime = Math.min(Math.max(evaluated.position, 0), this.duration)
  }

  /** How much of the stage's time can pass before what the program has set changes anything. */
  steadyFor(): number {
    let steady = steadyFor(this)
    const rate = this.rate * this.clock.rate
    if (this.followsPosition || this.influence === 0 || rate === 0) return steady
    here.clipTime = here.position = this.position
    for (let i = 0; i < this.#sequences.length && steady > 0; i++) {
      steady = Math.min(steady, this.#sequences[i].steadyFor(here, rate > 0) / Math.abs(rate))
    }
    return steady
  }

  /** Carries on in world time from wherever the clip has brought it. */
  #takeOver(): void {
    if (!this.followsPosition) return
    this.clock = this.fader.clock = this.#home.player()?.clock ?? this.clock
    this.edit()
    const now = this.clock.time
    const position = this.positionAt(now)
    this.followsPosition = false
    super.setPosition(position, now)
  }
}
