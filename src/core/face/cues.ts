import { parseCueText, refuseCues } from './cue-text'
import { areRhubarb, findSound, type Sound } from './visemes'

/** One timed sound. */
export interface Cue {
  /** An ARPAbet phoneme (`AH0`, `P`), an Oculus viseme (`aa`, `viseme_PP`) or a Rhubarb letter. */
  readonly value: string
  /** In seconds from the beginning of the speech. */
  readonly start: number
  /** Default: the next cue's start. The mouth rests in a gap between cues. */
  readonly end?: number
}

/** Cues in order of time: a list, Rhubarb Lip Sync's parsed JSON, or the text of its JSON or TSV file. */
export type Cues = readonly Cue[] | { readonly mouthCues: readonly Cue[] } | string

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

function checkCue(cue: Partial<PlacedCue> | null, index: number): PlacedCue {
  const { value, start, end, place = `Cue ${index}` } = cue ?? {}
  if (typeof value !== 'string' || start === undefined) {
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
  return { value: value.trim(), start, end: end ?? undefined, place }
}

/** Checks cues in any of their forms, and looks up their sounds. Times keep their unit. */
export function readCues(
  cues: Cues,
  alphabet: string | undefined,
  wasRhubarb: boolean,
): { sounds: TimedSound[]; rhubarb: boolean } {
  const parsed = typeof cues === 'string' ? parseCueText(cues) : cues
  const mouthCues = (parsed as { mouthCues?: unknown } | null)?.mouthCues
  const list = mouthCues ?? parsed
  if (!Array.isArray(list)) {
    refuseCues(
      "The cues are neither a list nor an object with a mouthCues list. Give one of those, or a Rhubarb file's text.",
    )
  }
  const checked = Array.from(list, checkCue)
  const names = checked.map(({ value }) => value)
  const rhubarb = alphabet ? alphabet === 'rhubarb' : areRhubarb(names, wasRhubarb || list === mouthCues)
  const sounds = checked.map(({ value, start, end, place }, i) => {
    if (i > 0 && start < checked[i - 1].start - ROUNDING) {
      refuseCues(
        `${place} starts at ${start}, after one that starts at ${checked[i - 1].start}. Sort them by time.`,
      )
    }
    const sound = findSound(value, rhubarb)
    if (sound) return { ...sound, start, end }
    const known = rhubarb
      ? "Rhubarb's shapes are A to H, and X"
      : 'Use ARPAbet phonemes (AA1, P, SH), Oculus visemes (sil, PP, aa) or Rhubarb shapes (A to H, X)'
    refuseCues(`${place} has the unknown sound "${value.slice(0, 60)}". ${known}.`)
  })
  return { sounds, rhubarb }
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
