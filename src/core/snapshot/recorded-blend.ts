import { cells } from '../memory/cells'
import type { BlendEvaluator } from '../motion/blend-space/blend-evaluator'
import { place, type BlendPlace } from '../motion/blend-space/blend-place'
import { SHOWN, VALUE } from '../motion/blend-space/blend-state'
import { FADE, readFade, TARGET } from '../time/fade'
import { isLive, type Input } from '../time/input'
import { ANCHOR, ANCHOR_TIME, readLine } from '../time/line'
import { change, evaluated } from '../time/moment'
import type { BlendRecord, Place } from './format'
import {
  compact,
  fadingShape,
  readFading,
  rounded,
  unless,
  writeFading,
  type Instant,
  type Recorded,
} from './records'
import { amount, fields, list, number } from './shapes'

type Vector = Extract<BlendPlace, { x: number }>

/** The vector that each stand-in is for. */
const vectors = /* @__PURE__ */ new WeakMap<object, Vector>()

const isPlanar = ({ points }: BlendEvaluator): boolean => points[0]?.isPlanar ?? false
const coordinate = (value: Place, axis: number): number =>
  (typeof value === 'number' ? [value, 0] : value)[axis]

function read(blend: BlendEvaluator, instant: Instant): BlendRecord {
  const { at } = blend.state
  const now = instant.on(blend.clock)
  const toPlace = (x: number, y: number): Place => (isPlanar(blend) ? [x + 0, y + 0] : x + 0)
  const [x, y] = [0, FADE].map((axis) => readFading(cells, at + VALUE + axis, { now, fade: blend.fade }))
  evaluated.time = now
  evaluated.beginning = 0
  readLine(cells, at)
  return compact({
    phase: rounded(evaluated.position, 8),
    value: toPlace(cells[at + VALUE + TARGET], cells[at + VALUE + FADE + TARGET]),
    fading: x && { ...x, from: toPlace(x.from, y?.from ?? 0) },
    fade: unless(blend.fade, 0),
    weight: unless(blend.fader.target, 1),
    speed: unless(blend.lastSpeed, 1),
    at: toPlace(cells[at + SHOWN], cells[at + SHOWN + 1]),
  })
}

function write(blend: BlendEvaluator, record: BlendRecord, instant: Instant): void {
  const { phase, value, fading, fade = 0, weight = 1, speed = 1 } = record
  const { at } = blend.state
  const now = instant.on(blend.clock)
  blend.fade = fade
  blend.lastSpeed = speed
  writeFading(cells, blend.fader.at, weight, undefined, { now })
  cells[at + ANCHOR] = phase
  cells[at + ANCHOR_TIME] = evaluated.time = change.time = now
  for (let axis = 0; axis < 2; axis++) {
    const along = fading && { ...fading, from: coordinate(fading.from, axis) }
    writeFading(cells, at + VALUE + axis * FADE, coordinate(value, axis), along, { now, fade })
    readFade(cells, at + VALUE + axis * FADE)
    place[axis] = record.at === undefined ? evaluated.fade : coordinate(record.at, axis)
  }
  blend.show()
}

/** Takes a blend space whose value is fading from one moment to a later one, as a frame would. */
export function stepBlend(blend: BlendEvaluator, from: Instant, to: Instant): void {
  change.time = from.on(blend.clock)
  evaluated.time = to.on(blend.clock)
  for (let axis = 0; axis < 2; axis++) {
    readFade(cells, blend.state.at + VALUE + axis * FADE)
    place[axis] = evaluated.fade
  }
  blend.show()
}

/** A vector may be changed in place, so it stays the input; but `value` stands in for it until it does change. */
function standIn(blend: BlendEvaluator, vector: Vector, value: Place): Input<BlendPlace> {
  const { x, y } = vector
  const getter = (): BlendPlace => (vector.x === x && vector.y === y ? value : (blend.value = vector))
  vectors.set(getter, vector)
  return getter
}

function resume(blend: BlendEvaluator, { value, speed = 1 }: BlendRecord): void {
  const input = vectors.get(blend.value as object) ?? (blend.value as Input<BlendPlace>)
  const copy: Place = typeof value === 'number' ? value : [...value]
  if (!isLive(input))
    blend.value = typeof input === 'object' && 'x' in input ? standIn(blend, input, copy) : copy
  if (!isLive(blend.speed)) blend.speed = speed
  blend.edit()
  blend.steerMembers()
}

export function recordedBlend(blend: BlendEvaluator): Recorded<BlendRecord> {
  const value = isPlanar(blend) ? list(number, 2) : number
  const others = { fading: fadingShape(value), fade: amount, weight: amount, speed: number, at: value }
  return {
    kind: 'blend space',
    subject: blend,
    check: fields({ phase: number, value }, others),
    read: (instant) => read(blend, instant),
    write: (record, instant) => write(blend, record, instant),
    resume: (record) => resume(blend, record),
  }
}
