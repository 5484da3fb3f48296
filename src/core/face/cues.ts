import { guessAlphabet, lookUp, type Alphabet } from './alphabets'
import { parseCueText, refuseCues } from './cue-text'
import type { Sound } from './visemes'

/** One timed sound. */
export interface Cue {
  /** A phoneme in ARPAbet (`AH0`) or the IPA, an Oculus (`aa`, `viseme_PP`) or Polly viseme, or a Rhubarb letter. */
  readonly value: string
  /** In seconds from the beginning of the speech. */
  readonly start: number
  /** Default: the next cue's start. The mouth rests in a gap between cues. */
  readonly end?: number
}

/** A cue whose sound is Azure's number, Azure's own viseme event, or one of Polly's speech marks. */
type EngineCue =
  | (Omit<Cue, 'value'> & { readonly value: number })
  | { readonly visemeId: number; readonly audioOffset: number }
  | { readonly type: string; readonly time: number; readonly value: string }

/**
 * Cues in order of time: a list, Rhubarb Lip Sync's parsed JSON, the text of its JSON or TSV file, or the text of
 * Polly's speech marks.
 */
export type Cues = readonly (Cue | EngineCue)[] | { readonly mouthCues: readonly Cue[] } | string

/** A checked cue, in seconds. */
export interface TimedSound extends Sound {
  start: number
  end: number | undefined
}

type PlacedCue = Cue & { place: string }

/** Nobody holds most sounds for 10 seconds, or for less than 10 milliseconds. */
const LONGEST_TYPICAL_SOUND = 10
/** Times that were added up from durations can be this far out of order. */
export const ROUNDING = 1e-6

type Fields = Partial<PlacedCue> & Partial<Record<string, unknown>>

const isMark = (cue: Fields | null): boolean => typeof cue?.type === 'string' && 'time' in cue

/** Azure's events and Polly's marks as cues. Their times have units of their own: 100 nanoseconds, and milliseconds. */
function toCue(cue: Fields | null, perSecond: number): Fields | null {
  const inUnit = (time: unknown, ticks: number): number =>
    (typeof time === 'number' ? (time * perSecond) / ticks : time) as number
  // An event of Azure's that has been through JSON has only its private fields.
  const viseme = cue?.visemeId ?? cue?.privVisemeId
  if (viseme !== undefined)
    return { value: `${viseme}`, start: inUnit(cue!.audioOffset ?? cue!.privAudioOffset, 1e7) }
  return isMark(cue) ? { value: cue!.value, start: inUnit(cue!.time, 1000) } : cue
}

function checkCue(cue: Fields | null, index: number): PlacedCue {
  const { value, start, end, place = `Cue ${index}` } = cue ?? {}
  if ((typeof value !== 'string' && typeof value !== 'number') || start === undefined) {
    const has = cue && typeof cue === 'object' ? `{ ${Object.keys(cue).join(', ')} }` : String(cue)
    refuseCues(`${place} is ${has}. Give { value, start, end }, such as { value: 'aa', start: 0, end: 0.1 }.`)
  }
  const show = (time: unknown): string => (typeof time === 'string' ? `the text "${time}"` : String(time))
  if (!(Number.isFinite(start) && start >= 0))
    refuseCues(`${place} starts at ${show(start)}. Give a number of 0 or more.`)
  if (end != null && !(Number.isFinite(end) && end >= start)) {
    refuseCues(
      `${place} starts at ${start} and ends at ${show(end)}. Give a number that is not before its start.`,
    )
  }
  return { value: `${value}`.trim(), start, end: end ?? undefined, place }
}

/** Checks cues in any of their forms, and looks up their sounds. Times are in a unit of which a second has `perSecond`. */
export function readCues(
  cues: Cues,
  perSecond: number,
  stated: Alphabet | undefined,
  before: Alphabet | undefined,
): { sounds: TimedSound[]; alphabet: Alphabet | undefined } {
  const parsed = typeof cues === 'string' ? parseCueText(cues) : cues
  const mouthCues = (parsed as { mouthCues?: unknown } | null)?.mouthCues
  const list = mouthCues ?? parsed
  if (!Array.isArray(list)) {
    refuseCues(
      "The cues are neither a list nor an object with a mouthCues list. Give one of those, or a Rhubarb file's text.",
    )
  }
  const spoken = Array.from<Fields | null>(list).filter((cue) => !isMark(cue) || cue!.type === 'viseme')
  const checked = spoken.map((cue, index) => checkCue(toCue(cue, perSecond), index))
  const names = checked.map(({ value }) => value)
  const alphabet = spoken.some(isMark)
    ? 'polly'
    : (stated ?? guessAlphabet(names, list === mouthCues ? 'rhubarb' : before))
  const sounds = checked.map(({ value, start, end, place }, i) => {
    if (i > 0 && start < checked[i - 1].start - ROUNDING) {
      refuseCues(
        `${place} starts at ${start}, after one that starts at ${checked[i - 1].start}. Sort them by time.`,
      )
    }
    const sound = lookUp(value, alphabet)
    if (sound) return { ...sound, start, end }
    const known =
      alphabet === 'rhubarb'
        ? "Rhubarb's shapes are A to H, and X"
        : "Use ARPAbet phonemes (AA1, P, SH), the IPA, Oculus visemes (sil, PP, aa), Polly's visemes, Azure's numbers (0 to 21) or Rhubarb shapes (A to H, X)"
    refuseCues(`${place} has the unknown sound "${value.slice(0, 60)}". ${known}.`)
  })
  return { sounds, alphabet }
}

/** The median length of the sounds, leaving out pauses. Undefined where no length is known. */
export function typicalLength(sounds: readonly TimedSound[]): number | undefined {
  const lengths = sounds
    .map(({ viseme, start, end }, i) =>
      viseme === 'sil' ? 0 : (end ?? sounds[i + 1]?.start ?? start) - start,
    )
    .filter((length) => length > 0)
    .sort((a, b) => a - b)
  return lengths[(lengths.length - 1) >> 1]
}

/** Refuses times in the wrong unit, which would leave the mouth frozen with no sign of why. */
export function checkUnit(typical: number, unit: string | undefined): void {
  if (unit === undefined && typical >= LONGEST_TYPICAL_SOUND) {
    refuseCues(
      `A typical sound in these cues lasts ${+typical.toPrecision(3)} seconds, so their times look like milliseconds. ` +
        "Set unit: 'milliseconds', or unit: 'seconds' if they really are that slow.",
    )
  }
  if (unit === 'milliseconds' && typical < 1) {
    refuseCues(
      `A typical sound in these cues lasts ${+typical.toPrecision(3)} milliseconds, so their times look like seconds. ` +
        "Remove unit: 'milliseconds'.",
    )
  }
}
