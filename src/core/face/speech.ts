import { Clip } from '../clip'
import { checkChoice, checkNumber } from '../errors'
import { ALPHABETS, type Alphabet } from './alphabets'
import { refuseCues } from './cue-text'
import { checkUnit, readCues, ROUNDING, typicalLength, type Cues, type TimedSound } from './cues'
import { MouthCurve } from './mouth-curve'
import { mouthAmounts, type MouthShapes } from './mouth-shapes'
import { MouthTrack, TRANSITION } from './mouth-track'
import { VISEMES } from './visemes'

/** How a {@link Speech} reads and plays its cues. */
export interface SpeechOptions {
  /** The unit of the cues' times. Left out, it is seconds, and times that look like milliseconds are refused. */
  unit?: 'seconds' | 'milliseconds'
  /** Default: told from the cues. State it if the first few could be read two ways, as B, D, E, F and G can. */
  alphabet?: 'arpabet' | 'oculus' | 'rhubarb' | 'azure' | 'polly' | 'ipa'
  /** The longest that the mouth takes from one sound to the next, in seconds. Default 0.12. */
  transition?: number
}

/** How long a last sound with no end is held, in seconds. */
const LAST_SOUND = 0.2
/** How far through a diphthong its second vowel takes over. */
const GLIDE_AT = 0.6
/** A shorter gap between two cues is bridged, or the mouth would snap shut and open again. */
const SHORTEST_PAUSE = 0.025
const SILENCE = 0

/**
 * Timed sounds that move a mouth. Cues can be added and cut off while its clips play. For lip sync, drive the
 * clip's controller with an audio element's `currentTime`.
 *
 * @example
 * const speech = new Speech([
 *   { value: 'HH', start: 0, end: 0.1 },
 *   { value: 'AY1', start: 0.1, end: 0.4 },
 * ])
 * character.play(speech.toClip(shapeNames))
 */
export class Speech {
  /** @internal */
  readonly track: MouthTrack
  /** @internal The cues that were last appended: when their piece and their first sound begin, and what ended before. */
  latest: { from: number; start: number; after: number } | undefined = undefined
  readonly #options: SpeechOptions
  readonly #listeners = new Set<() => void>()
  /** The latest sound, whose length the next cue may change. */
  #last: TimedSound | undefined
  #alphabet: Alphabet | undefined
  #unitChecked = false

  /** Throws `invalid-cues`, naming the cue or line, for unknown sounds and for times out of order or unit. */
  constructor(cues: Cues = [], options: SpeechOptions = {}) {
    const { unit, alphabet, transition = TRANSITION } = options
    if (unit !== undefined) checkChoice('unit', unit, ['seconds', 'milliseconds'])
    if (alphabet !== undefined) checkChoice('alphabet', alphabet, ALPHABETS)
    this.#options = { unit, alphabet }
    this.track = new MouthTrack(checkNumber('transition', transition, 0))
    this.append(cues)
  }

  /** When the last cue so far ends, in seconds. */
  get duration(): number {
    return this.track.duration
  }

  /**
   * Adds cues after those so far, `offset` seconds later than they say: for a piece that is timed from its own
   * start, pass the time at which its sound begins. If it throws, nothing was added.
   */
  append(cues: Cues, offset = 0): void {
    checkNumber('The offset of the cues', offset, 0)
    const { unit } = this.#options
    const perSecond = unit === 'milliseconds' ? 1000 : 1
    const { sounds, alphabet } = readCues(cues, perSecond, this.#options.alphabet, this.#alphabet)
    if (sounds.length === 0) return
    for (const sound of sounds) {
      sound.start = offset + sound.start / perSecond
      if (sound.end !== undefined) sound.end = offset + sound.end / perSecond
    }
    const last = this.#last
    if (last && sounds[0].start < last.start - ROUNDING) {
      refuseCues(
        `The new cues start at ${sounds[0].start} s, before the last one so far (${last.start} s). ` +
          'Give an offset, as in append(cues, speech.duration), or cut() first.',
      )
    }
    const joined = last ? [last, ...sounds] : sounds
    // Cues that come one at a time with no ends show their unit only by the steps between them.
    const typical = typicalLength(this.#unitChecked ? sounds : joined)
    if (typical !== undefined) checkUnit(typical * perSecond, unit)

    this.#unitChecked ||= typical !== undefined
    this.#alphabet = alphabet
    const latest = { start: sounds[0].start, after: this.duration }
    this.latest = { ...latest, from: Math.min(latest.start, Math.max(offset, latest.after)) }
    joined.forEach((sound, i) => this.#write(sound, joined[i + 1]?.start))
    this.#last = sounds[sounds.length - 1]
    this.#changed()
  }

  /** Drops all that comes after `time`, in seconds, or by default everything. A mouth that is open eases shut. */
  cut(time = 0): void {
    checkNumber('The time of the cut', time, 0)
    this.track.duration = Math.min(time, this.duration)
    this.track.set(this.duration, SILENCE)
    this.track.breaks++
    this.latest = undefined
    this.#last = { viseme: 'sil', start: this.duration, end: this.duration }
    this.#changed()
  }

  /**
   * A clip that plays this speech, and any cues added later, once. `names` are the model's poses and morph targets.
   * It uses their visemes, ARKit shapes or VRM vowels unless you give `shapes`, and throws `unknown-pose` if it
   * finds none. The clip's own `duration` stays what the speech's is now.
   */
  toClip(names: readonly string[], shapes?: MouthShapes): Clip {
    const channels = [...mouthAmounts(names, shapes)].map(([name, amounts]) => ({
      property: `pose.${name}`,
      sequence: new MouthCurve(this.track, amounts),
    }))
    return new Clip({ name: 'speech', channels })
  }

  /** Calls `listener` after each `append` and `cut`, such as to wake a sleeping canvas. Returns its undoing. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  #write({ viseme, glide, start, end }: TimedSound, next: number | undefined): void {
    const stated = end ?? next ?? start + (viseme === 'sil' ? 0 : LAST_SOUND)
    const until = next !== undefined && next < stated + SHORTEST_PAUSE ? next : stated
    this.track.set(start, VISEMES.indexOf(viseme))
    if (glide) this.track.set(start + GLIDE_AT * (until - start), VISEMES.indexOf(glide))
    this.track.set(until, SILENCE)
    this.track.duration = until
  }

  #changed(): void {
    for (const listener of this.#listeners) listener()
  }
}
