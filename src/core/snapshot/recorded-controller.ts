import { cells } from '../memory/cells'
import type { Controller } from '../time/controller'
import { isLive } from '../time/input'
import { ANCHOR, ANCHOR_TIME, RATE } from '../time/line'
import { evaluated, WHOLE } from '../time/moment'
import * as Cell from '../time/playhead'
import type { ControllerRecord } from './format'
import { compact, readWeight, rounded, roundedTime, unless, WEIGHT_FIELDS, writeWeight } from './records'
import type { Instant, Recorded } from './records'
import { amount, damaged, fields, flag, list, number, oneOf, orNull } from './shapes'

const checkFields = fields(
  {},
  {
    ...{ time: number, startsIn: amount, fromEnd: flag, pinned: number, active: list(orNull(number), 2) },
    ...{ speed: number, loop: oneOf(true, false, 'pingpong'), offset: number, paused: flag, enabled: flag },
    ...{ order: number, ...WEIGHT_FIELDS },
  },
)

/** A transition keeps the time of its one-shots. */
export const keepsTime = ({ group }: Controller, { loop, pinned }: ControllerRecord): boolean =>
  loop !== false || pinned !== undefined || !group || !('planner' in group)

function read(controller: Controller, instant: Instant): ControllerRecord {
  const { at, clock } = controller
  const now = instant.on(clock)
  const fromNow = (time: number): number | null => (Number.isFinite(time) ? roundedTime(time - now) : null)
  const active: ControllerRecord['active'] = [
    fromNow(cells[at + Cell.ACTIVE_FROM]),
    fromNow(cells[at + Cell.ACTIVE_UNTIL]),
  ]
  const isWaiting = cells[at + Cell.IS_AT_START] === 1 && cells[at + ANCHOR_TIME] >= now
  const { speed, rate } = controller
  const settings: ControllerRecord = {
    fromEnd: unless(cells[at + Cell.IS_FROM_END] === 1, false),
    pinned: Number.isNaN(cells[at + Cell.PINNED]) ? undefined : cells[at + Cell.PINNED] + 0,
    active: active.some((time) => time !== null) ? active : undefined,
    speed: unless(speed, 1),
    loop: unless(controller.loop, true),
    offset: unless(controller.offset, 0),
    paused: unless(speed === 0 ? controller.paused : rate === 0, false),
    enabled: unless(controller.enabled, true),
    order: unless(controller.order, 0),
  }
  return compact({
    time: !isWaiting && keepsTime(controller, settings) ? rounded(controller.positionAt(now), 8) : undefined,
    startsIn: isWaiting ? roundedTime(cells[at + ANCHOR_TIME] - now) : undefined,
    ...settings,
    ...readWeight(controller.fader, instant),
  })
}

function write(controller: Controller, record: ControllerRecord, instant: Instant): void {
  const { time, startsIn, pinned, active, speed = 1, loop = true, offset = 0, enabled = true } = record
  const { at, clock } = controller
  const now = instant.on(clock)
  const rate = record.paused ? 0 : speed
  cells[at + Cell.SPEED] = speed
  cells[at + RATE] = rate
  cells[at + Cell.LOOP] = Cell.LOOPS.indexOf(loop)
  cells[at + Cell.OFFSET] = offset
  cells[at + Cell.IS_ENABLED] = Number(enabled)
  cells[at + Cell.IS_FROM_END] = Number(record.fromEnd ?? false)
  cells[at + Cell.IS_AT_START] = Number(startsIn !== undefined)
  cells[at + Cell.ACTIVE_FROM] = now + (active?.[0] ?? -Infinity)
  cells[at + Cell.ACTIVE_UNTIL] = now + (active?.[1] ?? Infinity)
  if (pinned !== undefined || !controller.isPinned) cells[at + Cell.PINNED] = pinned ?? NaN
  Cell.readPlayhead(cells, at, at)
  cells[at + ANCHOR] = time === undefined ? 0 : time - evaluated.beginning
  cells[at + Cell.START] = cells[at + ANCHOR_TIME] = now + (startsIn ?? 0)
  writeWeight(controller.fader, record, instant)
}

export const recordedController = (controller: Controller): Recorded<ControllerRecord> => ({
  kind: 'controller',
  subject: controller,
  read: (instant) => read(controller, instant),
  check(value, path) {
    checkFields(value, path)
    const record = value as ControllerRecord
    const [from, until] = record.active ?? []
    if (record.startsIn === undefined && keepsTime(controller, record)) number(record.time, `${path}.time`)
    if ((from ?? -Infinity) > (until ?? Infinity))
      throw damaged(`${path}.active[1]`, until, `${from} or more`)
  },
  prepare({ loop = true, paused = false, order = 0, pinned }) {
    controller.set({ loop, paused, order })
    if (!isLive(controller.pinned)) controller.set({ time: pinned })
  },
  write: (record, instant) => write(controller, record, instant),
  resume() {
    controller.edit()
    controller.cursor?.jump(WHOLE)
  },
})
