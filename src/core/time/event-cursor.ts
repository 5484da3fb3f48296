import type { Clip, Marker } from '../clip'
import { deferred } from '../deferred'
import { cells, claimCells, NO_NUMBERS, withRoom } from '../memory/cells'
import type { Dependent } from './clock'
import { crossing, findCrossings, findQuietRange, passage, type Passing } from './crossings'
import type { Fader } from './fader'
import type { Group, Member } from './group'
import { evaluated, Stretch, WHOLE, type Moment } from './moment'
import { ACTIVE_FROM, ACTIVE_UNTIL, CURSOR, DURATION, IS_ENABLED, SPEED } from './playhead'

/** What a cursor needs of its controller. */
export interface Played extends Member {
  readonly at: number
  readonly fader: Fader
  readonly isPlaying: boolean
  readonly playheads: Float64Array | undefined
  readonly gates: Float64Array | undefined
  readonly tracks: readonly { clip: Clip; animator: Dependent; hasValues: boolean }[]
  numbersOf(instance: number): Float64Array
  addressOf(instance: number): number
  evaluate(moment: Moment): void
  restructure(): void
}

/** A group finds its members' events, since they may enter and leave any number of times in one frame. */
export interface EventGroup extends Group {
  collect(cursor: EventCursor, numbers: Float64Array, at: number): void
}

/** What finds the events of markers with a duration. It comes with the deferred code. */
export interface WindowFinder {
  /** Whether any `enter` still lacks its `exit`. */
  readonly hasOpen: boolean
  /** Takes in the controller's tracks. The windows of those that have gone close at once. */
  review(): void
  /** Closes those of the instances from this one on, at once. */
  truncate(count: number): void
  /** Adds the events of the `passage` to its others, which are in the queue from `first` on. */
  pass(first: number): void
  /** Brings them to the present, and cuts down the quiet range in a cursor's record. */
  finish(numbers: Float64Array, at: number): void
}

type Listener = ((event: never) => void) | undefined

// A cursor's record: where the controller was in the last frame, and when, and on which count of seeks.
export const LAST_POSITION = 0
export const LAST_TIME = 1
const JUMPS = 2
const WAS_AUDIBLE = 3
/** Between which two positions, until when and in which of a transition's steps nothing can fire. */
export const QUIET = 4
const QUIET_UNTIL = 6
const QUIET_STEP = 7
export const HAS_JUMPED = 8
/** In a group: when the stay that it was in at the last frame began; NaN if it was out. */
export const ENTERED_AT = 9
const RECORD = 10

/** The moment that the search for events is looking at. */
export const stretch = /* @__PURE__ */ new Stretch()

/** Moves a cursor on to the `evaluated` present, if it is known that nothing fires on the way. Most frames are such. */
export function passQuietly(numbers: Float64Array, at: number): boolean {
  const { position, time } = evaluated
  if (!(position > numbers[at + QUIET] && position < numbers[at + QUIET + 1])) return false
  if (!(time >= numbers[at + LAST_TIME] && time < numbers[at + QUIET_UNTIL])) return false
  if (evaluated.jumps !== numbers[at + JUMPS] || evaluated.step !== numbers[at + QUIET_STEP]) return false
  numbers[at + LAST_POSITION] = position
  numbers[at + LAST_TIME] = time
  numbers[at + WAS_AUDIBLE] = evaluated.influence > 0 ? 1 : 0
  return true
}

/** Finds the stretch round `stretch.within`, as far as the controller's active interval decides it. */
export function findActiveStretch({ at }: Played, out: Stretch): void {
  const from = cells[at + ACTIVE_FROM]
  const until = cells[at + ACTIVE_UNTIL]
  const { within } = out
  out.entered = out.audible = within >= from && within < until
  out.from = -Infinity
  out.until = Infinity
  if (within < from) out.until = from
  else out.from = within < until ? from : until
  if (out.entered) out.until = until
}

/** Remembers where a controller was, for the whole and for each instance, to find the events since. */
export class EventCursor {
  onEnd: Listener = undefined
  onEvent: Listener = undefined
  onInstanceEvent: Listener = undefined
  /** There once it has played a marker with a duration. */
  windows: WindowFinder | undefined = undefined
  readonly controller: Played
  readonly #at: number = claimCells(this, RECORD)
  #instances = NO_NUMBERS
  #count = 0
  /** An event that says the same as an earlier one is that one again, so that steady playback allocates nothing. */
  readonly #events = new Map<Marker | string, (Passing | undefined)[]>()

  constructor(controller: Played) {
    this.controller = controller
    cells[controller.at + CURSOR] = this.#at
    this.jump(WHOLE)
  }

  listen(listeners: Partial<Pick<EventCursor, 'onEnd' | 'onEvent' | 'onInstanceEvent'>>): void {
    const before = this.onInstanceEvent
    for (const key of ['onEnd', 'onEvent', 'onInstanceEvent'] as const)
      if (key in listeners) this[key] = listeners[key]
    if (!before !== !this.onInstanceEvent) this.controller.restructure()
  }

  /** Instances that join set out from the present. */
  resize(count: number): void {
    const before = this.#count
    this.#instances = withRoom(this.#instances, count * RECORD)
    this.#count = count
    for (let i = before; i < count; i++) {
      this.jump(i)
      this.#instances[i * RECORD + JUMPS] = cells[this.#at + JUMPS]
    }
  }

  /** It was moved by hand: carry on from the new place, with nothing fired on the way there. */
  jump(instance: number): void {
    const { clock, playheads } = this.controller
    const end = instance === WHOLE && !playheads ? this.#count : Math.min(instance + 1, this.#count)
    for (let i = instance; i < end; i++) {
      const numbers = this.#numbersOf(i)
      const at = this.#addressOf(i)
      numbers[at + HAS_JUMPED] = 1
      // A crowd's array that is found changed counts as having changed in the frame before.
      if (i === instance && i !== WHOLE) numbers[at + LAST_TIME] = cells[this.#at + LAST_TIME]
      else numbers[at + LAST_TIME] = clock.time
      numbers[at + JUMPS] = clock.jumps
      numbers[at + QUIET] = Infinity
    }
  }

  /** The controller has changed, so events may lie elsewhere. */
  review(): void {
    for (let i = WHOLE; i < this.#count; i++) this.#numbersOf(i)[this.#addressOf(i) + QUIET] = Infinity
  }

  /** Catches up with the frames that the controller spent out of play. */
  resume({ time, jumps }: { time: number; jumps: number }): void {
    for (let i = WHOLE; i < this.#count; i++) {
      this.#numbersOf(i)[this.#addressOf(i) + LAST_TIME] = time
      this.#numbersOf(i)[this.#addressOf(i) + JUMPS] = jumps
    }
  }

  /** Queues the events since the last frame. `evaluated` holds the instance's present. */
  collect(instance: number): void {
    const { controller } = this
    const { clock } = controller
    const numbers = this.#numbersOf(instance)
    const at = this.#addressOf(instance)
    const { position, step } = evaluated
    if (passQuietly(numbers, at)) return
    if (numbers[at + JUMPS] !== clock.jumps) {
      numbers[at + HAS_JUMPED] = 1
      numbers[at + LAST_TIME] = clock.time
      numbers[at + JUMPS] = clock.jumps
    }
    numbers[at + QUIET] = Infinity
    if (clock.root.quiet) return
    deferred.windows?.attach(this)
    stretch.clock = clock
    stretch.instance = instance
    passage.duration = cells[controller.at + DURATION]
    passage.clipTime = evaluated.clipTime
    passage.isForwards = controller.numbersOf(instance)[controller.addressOf(instance) + SPEED] >= 0
    if (controller.group) (controller.group as EventGroup).collect(this, numbers, at)
    else this.#collectAlone(numbers, at)

    numbers[at + LAST_TIME] = clock.time
    numbers[at + HAS_JUMPED] = 0
    numbers[at + QUIET_UNTIL] = stretch.until
    numbers[at + QUIET_STEP] = step
    numbers[at + QUIET + 1] = Infinity
    if (!stretch.entered) numbers[at + QUIET] = -Infinity
    // A one-shot that winds back shows another position than the one that it plays.
    else if (position === passage.to && !deferred.arrival) findQuietRange(this, numbers, at + QUIET)
    this.windows?.finish(numbers, at)
  }

  queue(type: Passing['type'], marker?: Marker, clip = this.controller.tracks[0].clip): void {
    const { controller, onEvent, onEnd, onInstanceEvent } = this
    const { events } = controller.clock.root
    const { instance } = stretch
    const when = (crossing.position - passage.from) / (passage.to - passage.from) || 0
    const event = this.#eventOf(type, marker, clip)
    const listener = instance === WHOLE ? onEvent : onInstanceEvent
    if (listener) events.push(controller, listener, event as never).when = when
    if (instance === WHOLE && onEnd && type === 'end')
      events.push(controller, onEnd, event as never).when = when
  }

  #eventOf(type: Passing['type'], marker: Marker | undefined, clip: Clip): Passing {
    const { controller } = this
    const { instance } = stretch
    if (!this.#events.has(marker ?? type)) this.#events.set(marker ?? type, [])
    const known = this.#events.get(marker ?? type)!
    while (known.length <= instance + 1) known.push(undefined)
    const last = known[instance + 1]
    if (last && last.time === crossing.time && last.clip === clip) return last
    const { time } = crossing
    const name = marker?.name ?? type
    const event =
      instance === WHOLE
        ? { type, name, time, clip, controller }
        : { type, name, time, clip, controller, instance }
    return (known[instance + 1] = event)
  }

  #collectAlone(numbers: Float64Array, at: number): void {
    const { controller } = this
    const { events } = controller.clock.root
    const activeFrom = cells[controller.at + ACTIVE_FROM]
    const activeUntil = cells[controller.at + ACTIVE_UNTIL]
    const before = numbers[at + LAST_TIME]
    const now = controller.clock.time
    const wasActive = before >= activeFrom && before < activeUntil
    // The nearest moments of the active interval.
    const from = Math.min(Math.max(before, activeFrom), activeUntil)
    const to = Math.min(Math.max(now, activeFrom), activeUntil)

    passage.from = numbers[at + LAST_POSITION]
    passage.isFresh = false
    passage.isAudible = numbers[at + WAS_AUDIBLE] === 1
    if (numbers[at + HAS_JUMPED] || !wasActive) {
      stretch.time = stretch.within = from
      controller.evaluate(stretch)
      passage.from = evaluated.position
      passage.isFresh = !wasActive || evaluated.position === evaluated.beginning
      passage.isAudible = evaluated.influence > 0
    }
    stretch.within = now
    findActiveStretch(controller, stretch)
    stretch.time = to
    arrive(controller, numbers, at)
    passage.isAudible ||= numbers[at + WAS_AUDIBLE] === 1
    passage.leaves = !stretch.entered
    passage.closes = passage.leaves || (now === activeFrom && now < before)

    const first = events.length
    const isTouched = Math.max(before, now) >= activeFrom && Math.min(before, now) < activeUntil
    if (isTouched && cells[controller.at + IS_ENABLED]) {
      findCrossings(this)
      this.windows?.pass(first)
    }
    // It may have been active for only a part of the frame, which other controllers' events share.
    for (let i = first; i < events.length && now !== before; i++)
      events.list[i].when = (from - before + events.list[i].when * (to - from)) / (now - before)
  }

  #numbersOf(instance: number): Float64Array {
    return instance === WHOLE ? cells : this.#instances
  }

  #addressOf(instance: number): number {
    return instance === WHOLE ? this.#at : instance * RECORD
  }
}

/** Ends the passage, and leaves the cursor, where the controller is at `stretch.time`. */
export function arrive(controller: Played, numbers: Float64Array, at: number): void {
  const { instance } = stretch
  // A loop's beginning is where it starts only with no active interval, and no turn or jump since.
  controller.findStart(instance)
  controller.locate(instance)
  const isUnmoved = controller.isPinned || evaluated.position === evaluated.beginning
  passage.startsThere = isUnmoved && cells[controller.at + ACTIVE_FROM] === -Infinity
  controller.evaluate(stretch)
  numbers[at + LAST_POSITION] = passage.to = evaluated.position
  numbers[at + WAS_AUDIBLE] = evaluated.influence > 0 ? 1 : 0
  passage.beginning = evaluated.beginning
  passage.clipTime = evaluated.clipTime
}
