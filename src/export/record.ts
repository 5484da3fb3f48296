import type { Clip } from '../core/clip'
import { checkNumber, SinewError } from '../core/errors'
import { checkLimit } from '../core/limits'
import { Clock } from '../core/time/clock'
import type { Character } from '../three/character/character'
import { defaultClock, defaultSpan } from './recording/default-span'
import { checkCharacter, Take } from './recording/take'
import { visitTimes } from './recording/visit-times'

/** Which stretch of time {@link record} takes, and how finely. */
export interface RecordOptions {
  /** The clip's name. Default `'recording'`. */
  name?: string
  /** The time on `clock` at which the clip begins. Default: when what now plays began, or its present lap did. */
  start?: number
  /** In seconds. Default: one lap of the longest loop, and until each clip that plays once has ended. */
  duration?: number
  /** Poses for each second. Keys that straight lines make needless are dropped. Default 60. */
  rate?: number
  /** A `Timeline` to record the time of. Default: one of its tracks' that is scrubbed or paused, or else the stage's. */
  clock?: Clock
}

/** As many as a BVH file may hold. */
const MOST_BONE_POSES = 19_000_000
/** The first and last poses are taken this far inside, or rounding might put them across a loop's seam. */
const INSET = 1e-7

/**
 * Makes a clip of what a character does: its blended clips, with every modifier on top, and its morph weights,
 * visibility and animated materials. It returns at once, runs no frame and fires no event. Refs and targets hold the
 * values that they have now; for input that changes as it goes, use a {@link Recorder}.
 *
 * @example
 * hero.play('Walk')
 * new LookAt(hero, { target: ball })
 * const clip = record(hero, { name: 'Walk and watch' })
 */
export function record(character: Character, options: RecordOptions = {}): Clip {
  const subject = checkCharacter(character)
  if (subject.isBusy) {
    const way = 'Call it from an event handler, an effect or useFrame'
    throw new SinewError('unsupported', `record was called while the character was being posed. ${way}.`)
  }
  // A demand canvas has to wake now, and not part of the way through.
  subject.edit()
  subject.refresh()
  const { name = 'recording', rate = 60, clock = defaultClock(subject) } = options
  if (!(clock instanceof Clock) || clock.root !== subject.director.clock)
    throw new SinewError(
      'invalid-value',
      "The clock to record is not of the character's stage. Give one that is.",
    )
  clock.sync()
  const span = defaultSpan(subject, clock)
  const start = checkNumber("A recording's start", options.start ?? span.start)
  const duration = checkNumber("A recording's duration", options.duration ?? span.end - span.start, 0)
  const last = Math.ceil(duration * checkNumber("A recording's rate", rate, 1) - 1e-3)
  checkLimit("A recording's poses times its bones", last * subject.rig.size, MOST_BONE_POSES)

  const take = new Take(subject)
  const inset = Math.min(INSET, duration / 2)
  visitTimes(subject, clock, (visit) => {
    for (let pose = 0; pose <= last; pose++) {
      const time = pose === last ? duration : pose / rate
      visit(start + Math.min(Math.max(time, inset), duration - inset))
      take.add(time)
    }
  })
  return take.toClip(name)
}
