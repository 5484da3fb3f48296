import { checkNumber } from '../../errors'
import type { Track } from '../../track'
import { Clock, type Instant } from '../../time/clock'
import type { Controller } from '../../time/controller'
import type { ControllerGroup, Law, Member, Stretch } from '../../time/controller-options'
import type { EventCursor } from '../../time/events'
import { Fader } from '../../time/fader'
import { checkInput, readInput, type Input } from '../../time/input'
import { BlendLayout } from './blend-layout'
import { checkValue, toSeat, type BlendPoint, type BlendSpaceOptions, type Seat } from './blend-space-options'
import { BlendValue, type BlendPlace } from './blend-value'
import { chooseLeader } from './marker-leader'
import { MemberCursor } from '../member-cursor'
import { setGroup } from '../membership'

/**
 * Mixes clips by how near each lies to a value, and keeps them in step: all are the same share of the way
 * through, and one cycle takes the weighted mean of their lengths.
 *
 * @example
 * const gait = new BlendSpace({
 *   points: [
 *     { at: 1.1, controller: hero.play('Walk') },
 *     { at: 3, controller: hero.play('Run') },
 *   ],
 * })
 * gait.value = 2
 */
export class BlendSpace {
  /** @internal In cycles, as are `duration`, `beginning` and `rate`. */
  position = 0
  /** @internal */
  influence = 1
  /** @internal */
  readonly duration = 1
  /** @internal */
  readonly beginning = 0
  /** @internal */
  rate = 0
  /** @internal Whether any of its clips loops. */
  loop = true
  /** @internal */
  readonly isPinned = false
  /** @internal Its first clip's. */
  clock = new Clock()
  /** @internal The transition that it is a state of. */
  group: ControllerGroup | undefined = undefined
  readonly #value = new BlendValue()
  readonly #fader = new Fader()
  #speed: Input<number> = 1
  #seats: readonly Seat[] = []
  #controllers: readonly Controller[] = []
  /** Missing when the points have changed. */
  #layout: BlendLayout | undefined = undefined
  #shares = new Float64Array(0)
  /** How far each clip moves in one cycle; 0 for one that keeps its own time. */
  #strides = new Float64Array(0)
  /** The one clip in step whose markers fire. */
  #leader: Controller | undefined = undefined
  #anchor = 0
  #anchorTime = 0
  /** The clock's time when it was first evaluated. */
  #firstTime = NaN
  #readPass = -1

  /** Throws `invalid-value` for two points at one place, or for a mix of 1D and 2D. */
  constructor({ points = [], ...options }: BlendSpaceOptions & { points?: readonly BlendPoint[] } = {}) {
    try {
      for (const point of points) this.add(point)
      this.set(options)
    } catch (error) {
      this.dispose()
      throw error
    }
  }

  /** Changes the options that are given, and leaves the others. */
  set({ value, fade, weight, speed }: BlendSpaceOptions): void {
    this.#edit()
    if (fade !== undefined) this.#value.fade = checkNumber("A blend space's fade", fade, 0)
    if (value !== undefined) this.value = value
    if (weight !== undefined) this.#fader.set("A blend space's weight", weight, this.clock)
    if (speed === undefined) return
    checkInput("A blend space's speed", speed)
    this.#value.setAt = this.#edit()
    this.#speed = speed
  }

  /** Where between the clips it plays. Changing it causes no jump in their time. */
  get value(): Input<BlendPlace> {
    return this.#value.input
  }

  set value(value: Input<BlendPlace>) {
    checkValue(value, this.#seats)
    this.#value.setAt = this.#edit()
    this.#value.input = value
  }

  /** Takes over a controller's time, and scales its weight. */
  add(point: BlendPoint): void {
    const seat = toSeat(point, this.#seats)
    setGroup(seat.controller, this)
    this.#seat([...this.#seats, seat])
  }

  /** Gives a controller its own time and weight back. */
  remove(controller: Controller): void {
    if (controller.group !== this) return
    setGroup(controller, undefined)
    this.#seat(this.#seats.filter((seat) => seat.controller !== controller))
  }

  /** Removes all of its points. Their controllers play on. */
  dispose(): void {
    for (const controller of this.#controllers) this.remove(controller)
  }

  /** @internal */
  get start(): number {
    return Math.min(...this.#controllers.map((controller) => controller.start))
  }

  /** @internal */
  get tracks(): readonly Track[] {
    return this.#controllers.flatMap((controller) => controller.tracks)
  }

  /** @internal */
  positionAt(time: number): number {
    return this.#anchor + this.rate * (time - this.#anchorTime)
  }

  /** @internal */
  readInputs(): void {
    const controllers = this.#controllers
    if (controllers.length === 0) return
    const clock = (this.clock = controllers[0].clock)
    const isRearranged = !this.#layout
    if (this.#readPass === clock.root.pass && !isRearranged) return
    this.#readPass = clock.root.pass
    for (let i = 0; i < controllers.length; i++) controllers[i].readInputs()
    this.#fader.tick(clock)
    this.#layout ??= this.#layOut()
    if (this.#value.tick(clock) || isRearranged) this.#layout.weigh(this.#value.now, this.#shares)
    // Clips that join before any time has passed were there from the start.
    if (Number.isNaN(this.#firstTime) || (isRearranged && this.#firstTime === clock.time)) {
      this.#firstTime = clock.time
      this.#anchor = 0
      this.#anchorTime = this.#value.setAt = this.start
    }
    this.#pace()
    this.#leader = chooseLeader(controllers, this.#shares, this.#strides, this.#leader)
    this.#value.setAt = NaN
  }

  /** @internal */
  tick(): void {
    this.readInputs()
    this.group?.tick()
  }

  /** @internal */
  steer(member: Member, at: Instant): void {
    if (!this.#layout) this.readInputs()
    this.position = this.#anchor + this.rate * (at.time - this.#anchorTime)
    this.influence = this.#fader.value
    this.group?.steer(this, at)
    const i = this.#controllers.indexOf(member as Controller)
    member.influence *= this.influence * this.#shares[i]
    if (this.#strides[i] !== 0) member.position = member.beginning + this.position * this.#strides[i]
  }

  /** @internal */
  steadyFor(): number {
    return this.#value.isGliding ? 0 : this.group ? this.group.steadyFor() : Infinity
  }

  /** @internal */
  rateOf(member: Member): number {
    const i = this.#controllers.indexOf(member as Controller)
    if (this.#shares[i] === 0 || this.influence === 0) return 0
    return this.#strides[i] === 0 ? member.rate : this.rate * this.#strides[i]
  }

  /** @internal */
  narrow(member: Member, stretch: Stretch): void {
    const i = this.#controllers.indexOf(member as Controller)
    const speaks = this.#strides[i] === 0 ? this.#shares[i] > 0 : member === this.#leader
    if (!speaks || this.#fader.value === 0) stretch.audible = false
    this.group?.narrow(this, stretch)
  }

  /** @internal */
  cursorFor(controller: Controller): EventCursor {
    return new MemberCursor(controller)
  }

  /** @internal */
  lawOf(member: Controller, own: Law): Law | undefined {
    const from = Math.max(own.from, this.#fader.settledAt, this.#value.settledAt)
    // An edit to one clip changes the pace of all, and wakes only the character that plays it.
    const isFixed = (controller: Controller): boolean =>
      !!controller.ownLaw() &&
      controller.tracks.every(({ animator }) => animator === member.tracks[0].animator)
    if (this.group || typeof this.#speed !== 'number' || !this.#controllers.every(isFixed)) return undefined
    const stride = this.#strides[this.#controllers.indexOf(member)]
    if (stride === 0) return { ...own, from }
    return {
      ...own,
      from,
      stride,
      base: member.beginning,
      anchor: this.#anchor,
      rate: this.rate,
      time: this.#anchorTime,
    }
  }

  /** Announces a change, to its clips' characters too, and returns the time at which that happens. */
  #edit(): number {
    for (let i = 0; i < this.#controllers.length; i++) this.#controllers[i].edit()
    return this.clock.edit()
  }

  #seat(seats: readonly Seat[]): void {
    this.#edit()
    this.#seats = seats
    this.#controllers = seats.map((seat) => seat.controller)
    this.clock = seats[0]?.controller.clock ?? this.clock
    this.#layout = this.#leader = undefined
  }

  #layOut(): BlendLayout {
    this.#shares = new Float64Array(this.#seats.length)
    this.#strides = new Float64Array(this.#seats.length)
    return new BlendLayout(this.#seats.map((seat) => seat.point))
  }

  /** Works out the rate, and keeps a change of it as an anchor: the phase at the time of the change. */
  #pace(): void {
    const seats = this.#seats
    let shared = 0
    let cycle = 0
    this.loop = false
    for (let i = 0; i < seats.length; i++) {
      const { duration, rate, isPinned, loop } = seats[i].controller
      const inStep = seats[i].sync && duration > 0 && rate !== 0 && !isPinned
      this.#strides[i] = inStep ? (rate < 0 ? -duration : duration) : 0
      if (loop !== false) this.loop = true
      if (!inStep) continue
      shared += this.#shares[i]
      cycle += (this.#shares[i] * duration) / Math.abs(rate)
    }
    const speed = typeof this.#speed === 'number' ? this.#speed : (readInput(this.#speed) ?? 1)
    const rate = shared > 0 ? (speed * shared) / cycle : 0
    if (rate === this.rate || !Number.isFinite(rate)) return
    const time = Number.isNaN(this.#value.setAt) ? this.clock.previous : this.#value.setAt
    this.#anchor += this.rate * (time - this.#anchorTime)
    this.#anchorTime = time
    this.rate = rate
  }
}
