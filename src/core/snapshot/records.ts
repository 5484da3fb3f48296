import { cells } from '../memory/cells'
import type { Clock } from '../time/clock'
import { FROM, SINCE, SPAN, TARGET } from '../time/fade'
import type { Fader } from '../time/fader'
import type { Fading, WeightRecord } from './format'
import { amount, fields, number, type Shape } from './shapes'

/** The moment that a snapshot is of, on the stage that takes or restores it. */
export class Instant {
  /** How far it lies past the clocks' present, in world time. */
  readonly ahead: number
  /** How far before it anything may still be evaluated. What ended earlier is left out. */
  reach = 1 / 60

  constructor(ahead: number) {
    this.ahead = ahead
  }

  on(clock: Clock): number {
    clock.sync()
    return clock.time + this.ahead * clock.rate
  }

  horizonOn(clock: Clock): number {
    return this.on(clock) - this.reach * Math.max(1, Math.abs(clock.rate))
  }
}

/** JSON has no -0, and a snapshot must equal its own copy. */
export const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals)) + 0

/** The times of changes are kept well within the lead by which a one-shot hands back. Settings are not rounded at all. */
export const roundedTime = (time: number): number => rounded(time, 10)

export const unless = <T>(value: T, usual: T): T | undefined =>
  value === usual ? undefined : value === 0 ? (0 as T) : value

/** A copy without the fields that are undefined. */
export const compact = <T extends object>(record: T): T =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T

export const fadingShape = (from: Shape): Shape => fields({ from, ago: number }, { duration: amount })

export const WEIGHT_FIELDS = { weight: amount, fading: fadingShape(amount), fade: amount }

interface FadeContext {
  now: number
  horizon?: number
  /** How long a fade takes unless its record says otherwise. */
  fade?: number
}

/** The fade at an address, unless it was over by `horizon`. */
export function readFading(
  numbers: Float64Array,
  at: number,
  { now, horizon = now, fade = 0 }: FadeContext,
): Fading | undefined {
  const [since, duration] = [numbers[at + SINCE], numbers[at + SPAN]]
  if (duration === 0 || since + duration <= horizon) return undefined
  return compact({
    from: rounded(numbers[at + FROM], 7),
    ago: rounded(now - since, 8),
    duration: unless(duration, fade),
  })
}

export function writeFading(
  numbers: Float64Array,
  at: number,
  to: number,
  fading: Fading | undefined,
  { now, fade = 0 }: FadeContext,
): void {
  numbers[at + FROM] = fading?.from ?? to
  numbers[at + TARGET] = to
  numbers[at + SINCE] = now - (fading?.ago ?? 0)
  numbers[at + SPAN] = fading ? (fading.duration ?? fade) : 0
}

export function readWeight({ at, clock, fade }: Fader, instant: Instant): WeightRecord {
  return compact({
    weight: unless(cells[at + TARGET], 1),
    fading: readFading(cells, at, { now: instant.on(clock), horizon: instant.horizonOn(clock), fade }),
    fade: unless(fade, 0),
  })
}

export function writeWeight(
  fader: Fader,
  { weight = 1, fading, fade = 0 }: WeightRecord,
  instant: Instant,
): void {
  fader.fade = fade
  writeFading(cells, fader.at, weight, fading, { now: instant.on(fader.clock), fade })
}

/** A controller, a blend space, a transition or a layer, as a snapshot sees it. */
export interface Recorded<Saved extends object = object> {
  readonly kind: 'controller' | 'blend space' | 'transition' | 'layer'
  /** What it is saved from and restored to. */
  readonly subject: object
  read(instant: Instant): Saved
  readonly check: Shape
  /** Sets what changes the structure. The character is polled after this, and not again before the next frame. */
  prepare?(record: Saved): void
  /** Sets its numbers. Layers and controllers are written first, then blend spaces, then transitions. */
  write(record: Saved, instant: Instant): void
  /** Goes on from the numbers that were written last. */
  resume(record: Saved, instant: Instant): void
}
