import { cells } from '../memory/cells'
import { findCrossings, passage } from '../time/crossings'
import { arrive, findActiveStretch, stretch, type EventCursor, type Played } from '../time/event-cursor'
import { ENTERED_AT, HAS_JUMPED, LAST_POSITION, LAST_TIME } from '../time/event-cursor'
import { justBefore } from '../posing/plan-frames'
import { evaluated, type Stretch } from '../time/moment'
import { ACTIVE_UNTIL, IS_ENABLED } from '../time/playhead'

/** Puts what leaves ahead of what enters at the same moment. */
export const A_HAIR = 1e-9

/** The times of the last frame, and of the two ends of the passage. */
const times = { last: 0.5, from: 0.5, to: 0.5 }

/** Fills in the stretch of a controller's time around `out.within`. */
export function findStretch(controller: Played, out: Stretch): void {
  findActiveStretch(controller, out)
  out.isShifted = false
  controller.group?.narrow(controller, out)
}

/** Finds the events of a controller in a group, which may enter and leave any number of times in one frame. */
export function collectMemberEvents(cursor: EventCursor, numbers: Float64Array, at: number): void {
  const { controller } = cursor
  const { clock } = controller
  times.last = times.to = stretch.within = numbers[at + LAST_TIME]
  const forwards = clock.time >= times.last
  findStretch(controller, stretch)
  if (numbers[at + HAS_JUMPED]) numbers[at + ENTERED_AT] = NaN
  // A request that came between two frames has moved the edge of the stay to the last of them.
  else if (!Number.isNaN(numbers[at + ENTERED_AT])) {
    if (!stretch.entered || stretch.from !== numbers[at + ENTERED_AT]) leave(cursor, numbers, at)
  }

  for (;;) {
    const hasArrived = clock.time >= stretch.from && clock.time < stretch.until
    times.from = times.to
    times.to = hasArrived ? clock.time : forwards ? stretch.until : stretch.from
    passage.leaves = !hasArrived
    if (stretch.entered) play(cursor, numbers, at)
    numbers[at + HAS_JUMPED] = 0
    if (hasArrived) return
    stretch.within = forwards ? stretch.until : justBefore(stretch.from)
    findStretch(controller, stretch)
  }
}

function play(cursor: EventCursor, numbers: Float64Array, at: number): void {
  const { controller } = cursor
  passage.from = numbers[at + LAST_POSITION]
  passage.isFresh = false
  if (Number.isNaN(numbers[at + ENTERED_AT])) {
    stretch.time = times.from
    controller.evaluate(stretch)
    passage.from = evaluated.position
    const isAtBeginning = evaluated.position === evaluated.beginning
    passage.isFresh = !numbers[at + HAS_JUMPED] || isAtBeginning || times.from === stretch.from
  }
  evaluated.time = passage.leaves ? stretch.within : times.to
  controller.locate(stretch.instance)
  passage.isAudible = stretch.audible && evaluated.influence > 0
  stretch.time = times.to
  arrive(controller, numbers, at)
  passage.startsThere &&= !stretch.isShifted
  if (passage.leaves) numbers[at + ENTERED_AT] = NaN
  else numbers[at + ENTERED_AT] = stretch.from
  fire(cursor)
}

function leave(cursor: EventCursor, numbers: Float64Array, at: number): void {
  passage.from = passage.to = numbers[at + LAST_POSITION]
  passage.isFresh = passage.isAudible = false
  passage.leaves = true
  times.from = times.to
  numbers[at + ENTERED_AT] = NaN
  fire(cursor)
}

function fire(cursor: EventCursor): void {
  const { controller, onEnd } = cursor
  const { clock, at } = controller
  const { events } = clock.root
  const first = events.length
  // `onEnd` usually asks for the next state, which would cancel the one that has just cut this short.
  const finishes = controller.loop === false && (passage.to >= passage.duration || passage.to <= 0)
  if (!finishes && times.to !== cells[at + ACTIVE_UNTIL]) cursor.onEnd = undefined
  passage.closes = passage.leaves
  if (cells[at + IS_ENABLED]) findCrossings(cursor)
  cursor.windows?.pass(first)
  cursor.onEnd = onEnd

  for (let i = first; i < events.length; i++) {
    const time = times.from + events.list[i].when * (times.to - times.from)
    events.list[i].when =
      ((time - times.last) / (clock.time - times.last) || 0) - (passage.leaves ? A_HAIR : 0)
  }
}
