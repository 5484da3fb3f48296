import { deferred } from '../deferred'
import { checkNumber } from '../errors'
import { cells, claimCells } from '../memory/cells'
import type { Track } from '../track'
import type { ControllerOptions } from './controller-options'
import { EventCursor } from './event-cursor'
import { FADE, readFade } from './fade'
import { Fader } from './fader'
import { topGroupOf, type Group, type Polled } from './group'
import type { Input, PerInstance } from './input'
import { change, evaluated, Moment, WHOLE } from './moment'
import { ANCHOR } from './line'
import * as Cell from './playhead'
import { clearSteering, STEERING } from './steering'
import { Timing } from './timing'
import { TrackSet } from './track-set'

const moment = /* @__PURE__ */ new Moment()
let created = 0

/** Gives any number of tracks their clip time and their weight, as a function of world time. */
export class Controller extends Timing {
  /** What a transition knows it by. */
  name: string | undefined = undefined
  /** @internal */
  group: Group | undefined = undefined
  /** @internal */
  place = 0
  /** @internal */
  steering = 0
  /** @internal False while it is a state of a transition that nothing shows. */
  isInPlay = true
  /** @internal Exists once there has been a listener. */
  cursor: EventCursor | undefined = undefined
  /** @internal */
  readonly fader = new Fader(this.at + Cell.WEIGHT)
  /** @internal For each instance of a crowd, the fade of what `fadeTo` lets through. */
  gates: Float64Array | undefined = undefined
  /** @internal */
  readonly serial = created++
  /** @internal */
  readonly trackSet = new TrackSet<Track>()
  #order = 0
  #polledPass = -1
  /** Whether it would be in play with no override. */
  #isWanted = true

  constructor(options: ControllerOptions = {}) {
    super()
    cells[this.at + Cell.IS_ENABLED] = 1
    this.set(options)
    if (options.clock) this.adopt(options.clock)
  }

  /** Changes the options that are given, and leaves the others. */
  set(options: Omit<ControllerOptions, 'clock'>): void {
    const { fade, active, start, offset, loop, order, speed, paused, weight } = options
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
    if (options.onEnd ?? options.onEvent ?? options.onInstanceEvent) this.cursor ??= new EventCursor(this)
    this.cursor?.listen(options)
  }

  /** The tracks that it drives. */
  get tracks(): readonly Track[] {
    return this.trackSet.list
  }

  /** The weight that its tracks had in the last frame, after fades, transitions and the active interval. */
  get influence(): number {
    return cells[this.at + Cell.INFLUENCE]
  }

  /** The weight that was asked for. With a `fade`, {@link influence} takes that long to get there. */
  get weight(): number {
    return this.fader.target
  }

  set weight(weight: PerInstance<Input<number>>) {
    const { live, each } = this.fader
    this.fader.set("A controller's weight", weight)
    this.edit()
    if (!live !== !this.fader.live || each !== this.fader.each) this.restructure()
  }

  /** While false it has no effect and fires no events. Its time runs on. */
  get enabled(): boolean {
    return cells[this.at + Cell.IS_ENABLED] === 1
  }

  set enabled(enabled: boolean) {
    this.edit()
    cells[this.at + Cell.IS_ENABLED] = enabled ? 1 : 0
  }

  /** Where order matters, higher comes later; equal ones go in order of creation. */
  get order(): number {
    return this.#order
  }

  set order(order: number) {
    if (order === this.#order) return
    this.#order = checkNumber("A controller's order", order)
    this.restructure()
  }

  /** The time in the clip now, after looping or clamping. Setting it is {@link setPosition}. */
  get time(): number {
    return this.timeOf(WHOLE)
  }

  set time(time: number) {
    this.setPosition(time)
  }

  /** Moves the clip on, or back, by `delta`: wrapping if it loops, and firing the events that it passes. */
  addTime(delta: number): void {
    checkNumber('The time to add', delta)
    this.edit()
    for (let i = this.#reach - 1; i >= WHOLE; i--) {
      const end = Math.min(Math.max(this.timeOf(i) + delta, 0), this.duration)
      const moved = this.loop === false ? end - evaluated.position : delta
      change.to = evaluated.position + moved
      change.time = this.clock.time
      if (this.group?.move(this, i, false) || i >= this.count) continue
      this.numbersOf(i)[this.addressOf(i) + ANCHOR] += moved
      this.numbersOf(i)[this.addressOf(i) + Cell.IS_AT_START] = 0
      this.markInstance(i)
    }
  }

  /**
   * Whether it is now in a window (a marker with a `duration`) of this name; in a crowd, whether `instance` is. It needs
   * no listener. Windows are closed while it has no weight, and while it is a state that is out or fading out.
   */
  isOpen(name: string, instance?: number): boolean {
    return !!deferred.windows?.isOpen(this, name, instance)
  }

  /** Removes all of its tracks. Windows that are open get their `exit` before it returns. */
  stop(): void {
    for (const track of this.tracks) track.remove()
  }

  /** @internal Its clip time in the last frame. */
  get clipTime(): number {
    return cells[this.at + Cell.CLIP_TIME]
  }

  /** @internal The same before looping or clamping. */
  get position(): number {
    return cells[this.at + Cell.POSITION]
  }

  /** @internal */
  get isPlaying(): boolean {
    return this.trackSet.size > 0
  }

  /** @internal */
  listPolled(): Polled[] {
    return this.isLive ? [this] : this.fader.live ? [this.fader] : []
  }

  /** @internal */
  get isOverridden(): boolean {
    return this.fader.override !== undefined
  }

  /** @internal */
  get isDivided(): boolean {
    return this.playheads !== undefined || (this.loop === false && this.each?.offset !== undefined)
  }

  /** @internal */
  poll(): void {
    const { clock } = this
    if (this.#polledPass === clock.root.pass) return
    this.#polledPass = clock.root.pass
    clock.sync()
    this.fader.poll()
    this.pollTiming()
  }

  /** @internal Leaves its position, clip time and influence at any moment in `evaluated`. */
  evaluate(moment: Moment): void {
    if (moment.view === 'alone') {
      evaluated.position = evaluated.clipTime = moment.time
      evaluated.influence = moment.held === this ? 1 : 0
      return
    }
    this.group?.settle()
    this.clock.locate(moment)
    this.locate(moment.instance)
    evaluated.step = 0
    this.group?.steer(this, moment)
    if (this.fader.override !== undefined) evaluated.influence = this.fader.override
    Cell.wrap(this.at)
  }

  /** @internal */
  locate(instance: number): void {
    Cell.readController(this.numbersOf(instance), this.addressOf(instance), this.at)
    if (instance === WHOLE) return
    this.addArrays(instance)
    if (this.fader.instances) scaleBy(this.fader.instances, instance)
    if (this.gates) scaleBy(this.gates, instance)
  }

  /** @internal */
  setInPlay(isWanted: boolean, since: { time: number; jumps: number }): void {
    const isInPlay = (this.#isWanted = isWanted) || this.isOverridden
    if (isInPlay === this.isInPlay) return
    const { tracks } = this
    this.isInPlay = isInPlay
    if (isInPlay) this.cursor?.resume(since)
    else cells[this.at + Cell.INFLUENCE] = 0
    for (let i = 0; i < tracks.length; i++) tracks[i].animator.isRelisted = tracks[i].animator.isEdited = true
  }

  /** @internal Gives it an influence of the inspector's, whatever else steers it; or with none, its own again. */
  override(influence: number | undefined): void {
    const { isOverridden } = this
    this.edit()
    this.fader.override = influence
    if (isOverridden === this.isOverridden) return
    this.setInPlay(this.#isWanted, this.clock)
    this.restructure()
  }

  /** @internal Adds or removes a track. One controller may have thousands, so it visits the others only if it must. */
  setTrack(track: Track, isOn: boolean): void {
    this.trackSet.set(track, isOn)
    this.group?.restructure()
    this.cursor?.review()
    if (this.trackSet.duration === this.duration) return
    cells[this.at + Cell.DURATION] = this.trackSet.duration
    this.edit()
  }

  /** @internal */
  edit(): void {
    const { tracks } = this
    this.clock.edit()
    for (let i = 0; i < tracks.length; i++) tracks[i].animator.isEdited = true
    this.group?.edit()
    this.cursor?.review()
  }

  /** @internal */
  restructure(): void {
    cells[this.at + Cell.IS_ON_STAGE] = Number(this.clock === this.clock.root && !this.isOverridden)
    this.fader.clock = this.clock
    this.edit()
    for (const { animator } of this.tracks) animator.restructure()
    this.group?.restructure()
  }

  /** @internal */
  regroup(): void {
    this.steering ||= claimCells(this, STEERING)
    clearSteering(this.steering)
    cells[this.at + Cell.STEERED_BY] = this.group ? this.steering : 0
    this.cursor?.jump(WHOLE)
    this.restructure()
  }

  /** @internal */
  markInstance(instance: number): void {
    const { tracks } = this
    for (let i = 0; i < tracks.length && instance !== WHOLE; i++)
      tracks[i].animator.instanceSet?.markChanged(instance)
  }

  /** @internal */
  jumped(instance: number): void {
    this.cursor?.jump(instance)
    this.retimed(instance)
  }

  /** @internal */
  protected retimed(instance: number): void {
    this.markInstance(instance)
    this.group?.retime(this, instance)
  }

  /** @internal */
  protected timeOf(instance: number): number {
    moment.instance = instance
    this.evaluate(moment)
    return evaluated.clipTime
  }

  /** @internal */
  protected moveTo(position: number, time: number): void {
    const group = this.isPinned ? undefined : this.group
    group?.settle()
    for (let i = this.#reach - 1; i >= WHOLE; i--) {
      // An instance's own offset stays on top, so that a crowd does not fall into step.
      change.to = position + (this.shifts?.[2 * i] ?? 0)
      change.time = time
      if (group?.move(this, i, true)) this.jumped(i)
      else if (i < this.count) this.anchor(i, change.to, time)
    }
  }

  /** @internal */
  protected runsOn(): boolean {
    return this.trackSet.runningOn > 0
  }

  /** How many instances have a time of their own, here or in a group. */
  get #reach(): number {
    return Math.max(this.count, topGroupOf(this)?.count ?? 0)
  }
}

function scaleBy(fades: Float64Array, instance: number): void {
  readFade(fades, instance * FADE)
  evaluated.influence *= evaluated.fade
}
