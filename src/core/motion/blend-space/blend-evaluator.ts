import { cells, claimCells } from '../../memory/cells'
import type { InstanceSet } from '../../time/clock'
import type { Controller } from '../../time/controller'
import { FADE, readFade, SINCE, SPAN, startFade, TARGET } from '../../time/fade'
import { Fader } from '../../time/fader'
import type { Member } from '../../time/group'
import { isPerInstance, readInput, type Input, type PerInstance } from '../../time/input'
import { change, evaluated, Moment, WHOLE, type Stretch } from '../../time/moment'
import { ANCHOR, ANCHOR_TIME, bendLine, RATE, readLine } from '../../time/line'
import { DURATION, STEERED_BY } from '../../time/playhead'
import { applySteering, clearSteering, FACTOR, REPLACES, STEERING, STEP } from '../../time/steering'
import { MemberGroup } from '../member-group'
import { BlendLayout } from './blend-layout'
import { place, readPlace, type BlendPlace } from './blend-place'
import type { CheckedPoint } from './blend-space-options'
import { BlendState, HAS_VALUE, LEADER, SHARES, SHOWN, VALUE } from './blend-state'
import { isBetweenTwins, twins } from './marker-leader'

// What the whole and its instances have in common is a record of its own: its steering as a state, its weight's
// fade, and then for each clip the address of its controller's record and the claim that it has on the lead.
const WEIGHT = STEERING
/** The clock's time when the value or the speed was set, until the next poll; NaN otherwise. */
const SET_AT = WEIGHT + FADE
/** The time until which some value is fading. */
const FADES_UNTIL = SET_AT + 1
/** The speed that was last read. */
const SPEED = FADES_UNTIL + 1
const SETTINGS = SPEED + 1
/** A clip that keeps its own time has no claim. One with markers comes before any without. */
const NO_CLAIM = -1

const lastFrame = /* @__PURE__ */ new Moment('played')
/** What one poll has read: the value for the whole, the speed, and when any change to them counts from. */
const inputs = { x: 0.5, y: 0.5, speed: 0.5, time: 0.5, isFirst: false }

/** A blend space's inside. To a transition it is one member, whose clip is one cycle long. */
export class BlendEvaluator extends MemberGroup implements Member {
  // A frame reads these fields, and no other object's.
  // The first two are set in the constructor: V8 boxes, on each read, a field that has only ever held numbers.
  value: PerInstance<Input<BlendPlace>>
  speed: Input<number>
  fade = 0
  readonly steering: number = claimCells(this, SETTINGS)
  /** How many clips it has, and the addresses of their links and of the whole's record. */
  #size = 0
  #links = 0
  #at = 0
  #dimensions = 1
  #layout = BlendLayout.of([])
  #isWeightLive = false
  /** Whether any of its clips loops. */
  loop = true

  members: readonly Controller[] = []
  points: readonly CheckedPoint[] = []
  readonly fader = new Fader(this.steering + WEIGHT)
  place = 0
  isDivided = false
  isOverridden = false
  readonly duration = 1
  readonly isPinned = false
  #state = new BlendState([])
  #isInPlay = true
  /** The clock's time when it was first polled. */
  #firstTime = NaN
  /** What the instances were last told of. */
  #shared = NaN

  constructor() {
    super()
    this.value = 0
    this.speed = 1
    clearSteering(this.steering)
    cells[this.steering + SET_AT] = NaN
    cells[this.steering + FADES_UNTIL] = -Infinity
    this.lastSpeed = 1
  }

  get state(): BlendState {
    return this.#state
  }

  get lastSpeed(): number {
    return cells[this.steering + SPEED]
  }

  set lastSpeed(speed: number) {
    cells[this.steering + SPEED] = speed
  }

  copyCells(to: { add(owner: object, at: number, size: number): void }): void {
    to.add(this, this.steering, SETTINGS)
    to.add(this.#state, this.#at, this.#state.size)
  }

  /** Shows the value in `place` from `change.time` on, in a record that has been written for it. It reads no input. */
  show(): void {
    const at = this.#at
    this.#firstTime = -Infinity
    cells[this.steering + SET_AT] = NaN
    cells[this.steering + FADES_UNTIL] = cells[at + VALUE + SINCE] + cells[at + VALUE + SPAN]
    if (this.#size === 0) return
    cells.set(place, at + SHOWN)
    cells[at + LEADER] = -1
    this.#layout.weigh(place, cells, at + SHARES)
    inputs.speed = this.lastSpeed
    inputs.time = change.time
    this.#pace(WHOLE, cells, at)
  }

  setPoints(points: readonly CheckedPoint[]): void {
    this.points = points
    this.members = points.map(({ controller }, place) => Object.assign(controller, { place }))
    this.setInPlay(this.#isInPlay, this.clock)
    this.restructure()
  }

  setWeight(weight: Input<number>): void {
    this.fader.set("A blend space's weight", weight)
    this.#isWeightLive = this.fader.live !== undefined
  }

  setValue(value: PerInstance<Input<BlendPlace>>): void {
    const isSwapped = value !== this.value && (isPerInstance(value) || isPerInstance(this.value))
    this.noteChange()
    this.value = value
    if (isSwapped) this.restructure()
  }

  noteChange(): void {
    this.edit()
    cells[this.steering + SET_AT] = this.clock.time
  }

  poll(): void {
    if (this.polledPass === this.clock.root.pass && !this.isRestructured) return
    this.polledPass = this.clock.root.pass
    if (this.#isWeightLive) this.fader.read()
    const speed = typeof this.speed === 'number' ? this.speed : (readInput(this.speed) ?? 1)
    const isFirst = this.isRestructured && this.#layOut()
    readPlace(this.value, WHOLE, this.#dimensions)
    if (this.#size === 0) return
    const setAt = cells[this.steering + SET_AT]
    cells[this.steering + SET_AT] = NaN
    inputs.x = place[0]
    inputs.y = place[1]
    inputs.speed = speed
    if (Number.isFinite(speed)) cells[this.steering + SPEED] = speed
    inputs.time = Number.isNaN(setAt) ? this.clock.previous : setAt
    inputs.isFirst = isFirst
    if (this.instances) this.#updateInstances(this.instances)
    this.#update(WHOLE, cells, this.#at)
    this.steerMembers()
  }

  steerMembers(): void {
    // Its links may be those of clips that have left.
    const size = this.isRestructured ? 0 : this.#size
    const shares = this.#at + SHARES
    evaluated.time = this.clock.time
    this.#locate(cells, this.#at)
    applySteering(this.steering)
    for (let i = 0; i < size; i++) {
      const at = cells[(cells[this.#links + 2 * i] | 0) + STEERED_BY] | 0
      const stride = cells[shares + size + i]
      cells[at + REPLACES] = stride === 0 ? 0 : 1
      cells[at + ANCHOR] = evaluated.position * stride
      cells[at + FACTOR + TARGET] = evaluated.influence * cells[shares + i]
      cells[at + STEP] = evaluated.step
    }
  }

  settle(): void {
    if (this.isRestructured) (this.group ?? this).poll(false)
    else this.group?.settle()
  }

  resize(): void {
    this.count = this.isDivided ? (this.instances?.count ?? 0) : 0
    if (this.count !== this.#state.count) this.#state.resize(this.count)
  }

  regroup(): void {
    clearSteering(this.steering)
    this.restructure()
    for (const controller of this.members) controller.regroup()
  }

  setInPlay(isInPlay: boolean, since: { time: number; jumps: number }): void {
    this.#isInPlay = isInPlay
    for (let i = 0; i < this.members.length; i++) this.members[i].setInPlay(isInPlay, since)
  }

  findStart(instance: number): void {
    let earliest = Infinity
    for (const controller of this.members) {
      controller.findStart(instance)
      earliest = Math.min(earliest, evaluated.time)
    }
    evaluated.time = earliest
  }

  locate(instance: number): void {
    this.#locate(this.#state.numbersOf(instance), this.#state.addressOf(instance))
  }

  steer(member: Member, moment: Moment): void {
    const { beginning, position, rate, influence } = evaluated
    this.locate(moment.instance)
    this.group?.steer(this, moment)
    const numbers = this.#state.numbersOf(moment.instance)
    const at = this.#state.addressOf(moment.instance) + SHARES + member.place
    const stride = numbers[at + this.#size]
    const share = evaluated.influence * numbers[at]
    evaluated.influence = influence * share
    evaluated.beginning = beginning
    evaluated.position = stride === 0 ? position : beginning + evaluated.position * stride
    evaluated.rate = share === 0 && !member.isOverridden ? 0 : stride === 0 ? rate : evaluated.rate * stride
  }

  narrow({ place }: Member, stretch: Stretch): void {
    const numbers = this.#state.numbersOf(stretch.instance)
    const at = this.#state.addressOf(stretch.instance)
    const keepsOwnTime = numbers[at + SHARES + this.#size + place] === 0
    const speaks = keepsOwnTime ? numbers[at + SHARES + place] > 0 : numbers[at + LEADER] === place
    if (!speaks || cells[this.steering + WEIGHT + TARGET] === 0) stretch.audible = false
    this.group?.narrow(this, stretch)
  }

  move(member: Member, instance: number, isJump: boolean): boolean {
    const numbers = this.#state.numbersOf(instance)
    const at = this.#state.addressOf(instance)
    const stride = numbers[at + SHARES + this.#size + member.place]
    if (stride === 0) return false
    member.locate(instance)
    change.to = (change.to - evaluated.beginning) / stride
    if (!this.group?.move(this, instance, isJump) && instance < this.count) {
      numbers[at + ANCHOR] = change.to
      numbers[at + ANCHOR_TIME] = change.time
    }
    for (const controller of isJump ? this.members : []) controller.cursor?.jump(instance)
    this.instances?.markChanged(instance)
    return true
  }

  steadyFor(): number {
    return this.clock.time < cells[this.steering + FADES_UNTIL] ? 0 : (this.group?.steadyFor() ?? Infinity)
  }

  /** Each poll works the pace out anew. */
  retime(): void {}

  #locate(numbers: Float64Array, at: number): void {
    evaluated.influence = cells[this.steering + WEIGHT + TARGET]
    evaluated.beginning = 0
    readLine(numbers, at)
  }

  /** Returns whether no time has passed yet, so that its clips count as having been there from the start. */
  #layOut(): boolean {
    while (this.isRestructured) this.review()
    const { members, points, instances, clock } = this
    if (points.length !== this.#size) this.#links = claimCells(this, 2 * points.length)
    this.#state = this.#state.for(points)
    this.#size = points.length
    this.#at = this.#state.at
    this.#dimensions = points[0]?.isPlanar ? 2 : 1
    this.#layout = BlendLayout.of(points.map(({ point }) => point))
    points.forEach(({ sync, controller: { at, duration, isPinned, tracks } }, i) => {
      const hasMarkers = tracks.some(({ clip }) => clip.markers.length > 0)
      cells.set([at, sync && duration > 0 && !isPinned ? Number(hasMarkers) : NO_CLAIM], this.#links + 2 * i)
    })
    this.loop = members.some(({ loop }) => loop !== false)
    this.isOverridden = members.some(({ isOverridden }) => isOverridden)
    this.isDivided ||=
      !!instances && (isPerInstance(this.value) || members.some(({ playheads }) => playheads))
    this.#shared = NaN
    if (Number.isNaN(this.#firstTime) && points.length > 0) this.#firstTime = clock.time
    return this.#firstTime === clock.time
  }

  #updateInstances(instances: InstanceSet): void {
    const state = this.#state
    const known = state.count
    this.resize()
    if (this.count === 0 && !this.group?.count) return
    const value = isPerInstance(this.value) ? 0 : inputs.x + Math.PI * inputs.y
    const shared = value + Math.E * inputs.speed + Math.SQRT2 * this.fader.target
    const wasFading = this.clock.previous < cells[this.steering + FADES_UNTIL]
    if (!Object.is(shared, this.#shared) || wasFading || known < this.count) instances.markChanged(WHOLE)
    this.#shared = shared
    for (let n = 0; n < instances.changedCount && this.count > 0; n++) {
      const i = instances.changedAt(n)
      this.#update(i, state.numbersOf(i), state.addressOf(i))
    }
  }

  #update(instance: number, numbers: Float64Array, at: number): void {
    const { time } = inputs
    if (inputs.isFirst) {
      numbers[at + ANCHOR] = 0
      this.findStart(instance)
      inputs.time = numbers[at + ANCHOR_TIME] = evaluated.time
    }
    place[0] = inputs.x
    place[1] = inputs.y
    if (instance !== WHOLE && isPerInstance(this.value)) readPlace(this.value, instance, this.#dimensions)
    this.#weigh(numbers, at)
    this.#pace(instance, numbers, at)
    inputs.time = time
  }

  /** Shares the weight out by where the value has got to on its way to `place`. */
  #weigh(numbers: Float64Array, at: number): void {
    const x = at + VALUE
    const y = x + FADE
    const isEmpty = Number.isNaN(place[0])
    if (this.fade > 0 || isEmpty || numbers[x + SPAN] > 0) this.#fade(numbers, at)
    else {
      numbers[x + TARGET] = place[0]
      numbers[y + TARGET] = place[1]
    }
    numbers[at + HAS_VALUE] = 1
    if (place[0] === numbers[at + SHOWN] && place[1] === numbers[at + SHOWN + 1]) return
    numbers[at + SHOWN] = place[0]
    numbers[at + SHOWN + 1] = place[1]
    this.#layout.weigh(place, numbers, at + SHARES)
  }

  /** Heads for `place`, and leaves there how far it has got. */
  #fade(numbers: Float64Array, at: number): void {
    const x = at + VALUE
    const hasMoved = place[0] !== numbers[x + TARGET] || place[1] !== numbers[x + FADE + TARGET]
    if (hasMoved && !Number.isNaN(place[0])) {
      const until = this.steering + FADES_UNTIL
      change.time = inputs.time
      change.span = numbers[at + HAS_VALUE] ? this.fade : 0
      if (change.span > 0) cells[until] = Math.max(cells[until], change.time + change.span)
      for (let c = 0; c < 2; c++) {
        change.to = place[c]
        startFade(numbers, x + c * FADE)
      }
    }
    evaluated.time = this.clock.time
    for (let c = 0; c < 2; c++) {
      readFade(numbers, x + c * FADE)
      place[c] = evaluated.fade
    }
  }

  /** Works out the rate and the leader. A change of rate is kept as an anchor: the phase at the time of the change. */
  #pace(instance: number, numbers: Float64Array, at: number): void {
    const size = this.#size
    let shared = 0
    let cycle = 0
    let best = -1
    let most = 0
    for (let i = 0; i < size; i++) {
      const record = cells[this.#links + 2 * i] | 0
      const claim = cells[this.#links + 2 * i + 1]
      const playheads = instance === WHOLE ? cells : this.members[i].numbersOf(instance)
      const rate = playheads[(instance === WHOLE ? record : this.members[i].addressOf(instance)) + RATE]
      const duration = claim !== NO_CLAIM && rate !== 0 ? cells[record + DURATION] : 0
      const share = numbers[at + SHARES + i]
      numbers[at + SHARES + size + i] = rate < 0 ? -duration : duration
      if (duration === 0 || share === 0) continue
      shared += share
      cycle += (share * duration) / Math.abs(rate)
      if (claim + share > most) best = i
      most = Math.max(most, claim + share)
    }
    if (best !== numbers[at + LEADER] && !this.#keepsLead(instance, numbers[at + LEADER] | 0, best))
      numbers[at + LEADER] = best
    change.to = shared > 0 ? (inputs.speed * shared) / cycle : 0
    change.time = inputs.time
    if (change.to === numbers[at + RATE] || !Number.isFinite(change.to)) return
    bendLine(numbers, at)
    if (!this.loop) this.group?.retime(this, instance)
  }

  #keepsLead(instance: number, leader: number, best: number): boolean {
    const { members } = this
    if (leader < 0 || best < 0) return false
    lastFrame.instance = instance
    evaluated.time = evaluated.within = this.clock.previous
    this.locate(instance)
    this.group?.steer(this, lastFrame)
    twins.phase = evaluated.position
    return isBetweenTwins(members[leader], members[best], instance)
  }
}
