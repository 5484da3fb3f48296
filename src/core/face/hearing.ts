import { VISEMES } from './visemes'

// The bands that are measured, in hertz, and whether each is weighted by the square of the frequency. That undoes the
// voice's own slope, so that the mean frequency of a band is that of its formant and not of the pitch.
const BANDS = [
  [120, 420, false],
  [420, 3600, false],
  [3600, 9000, false],
  [150, 1100, true],
  [750, 1600, true],
  [1900, 3500, true],
  [750, 2600, true],
] as const
const [LOW, MIDDLE, HIGH, FIRST, VALLEY, UPPER, SECOND] = BANDS.keys()

// Levels are in decibels as an AnalyserNode gives them: speech that peaks at full scale is near -22.
const SILENT = -73
/** A voice is never taken to be quieter than this, nor noise to be louder. */
const QUIETEST_VOICE = -48
const LOUDEST_NOISE = -42
/** Decibels a second by which the loudest level so far is forgotten. */
const FORGETTING = 4
/** The noise is the lowest level in the last one or two spans of this many seconds. */
const NOISE_SPAN = 0.8

const [PP, SS, AA, E, I, O, U] = (['PP', 'SS', 'aa', 'E', 'I', 'O', 'U'] as const).map((name) =>
  VISEMES.indexOf(name),
)

// Each cue is a measure that is taken from 0 to 1 between two values.
const RANGES = [
  /** The level under the loudest lately. */
  [-27, -11],
  /** The level over the noise. */
  [6, 14],
  /** Highs over all else: "s". */
  [-5, 3],
  /** The same for "sh" and "f", which lie lower. */
  [16, 26],
  /** Lows over all else: a hum, or the voice behind shut lips. */
  [21, 27],
  /** The first formant, which rises as the jaw drops. */
  [380, 500],
  [550, 690],
  /** The depth of the valley that a high second formant leaves: "ee", and not "oo". */
  [17, 26],
  /** The second formant: "eh", and not "oh". */
  [1400, 1700],
]
const [LOUD, CLEAR, HISS, HUSH, HUM, HALF_OPEN, OPEN, SPREAD, FRONT] = RANGES.keys()

const levels = new Float64Array(BANDS.length)
const means = new Float64Array(BANDS.length)
const cues = new Float64Array(RANGES.length)

/** Tells the shape of the mouth from the spectrum of a voice: its loudness, its hiss and its first two formants. */
export class Hearing {
  /** Fill this with a level in decibels for each frequency, from 0 up to half of the sample rate. */
  readonly spectrum: Float32Array<ArrayBuffer>
  /** Set this to the spectrum's time, in seconds. */
  time = 0.5
  /** How much there is of each viseme. They add up to 1 at most. */
  readonly visemes = new Float64Array(VISEMES.length)
  readonly #powers: Float64Array
  readonly #binWidth: number
  #lastTime = -Infinity
  #loudest = QUIETEST_VOICE
  #spanStart = -Infinity
  /** The quietest moment of this span and of the last: its level, and then its valley's. */
  readonly #quietest = Float64Array.of(Infinity, 0, Infinity, 0)

  constructor(bins: number, sampleRate: number) {
    this.spectrum = new Float32Array(bins)
    this.#binWidth = sampleRate / 2 / bins
    this.#powers = new Float64Array(Math.min(bins, Math.ceil(BANDS[HIGH][1] / this.#binWidth)))
  }

  /** Works out `visemes`. Returns whether there is a voice. */
  listen(): boolean {
    const { visemes } = this
    this.#measureBands()
    this.#measureLoudness()
    cues[HISS] = levels[HIGH] - Math.max(levels[LOW], levels[MIDDLE])
    cues[HUM] = levels[LOW] - levels[MIDDLE]
    cues[HUSH] = levels[UPPER] - levels[FIRST] - cues[HUM]
    cues[HALF_OPEN] = cues[OPEN] = means[FIRST]
    cues[SPREAD] = levels[UPPER] - levels[VALLEY]
    cues[FRONT] = means[SECOND]
    for (let c = 0; c < cues.length; c++)
      cues[c] = Math.min(1, Math.max(0, (cues[c] - RANGES[c][0]) / (RANGES[c][1] - RANGES[c][0]))) || 0

    const sound = cues[LOUD] * cues[CLEAR]
    visemes[SS] = sound * Math.max(cues[HISS], cues[HUSH])
    visemes[PP] = (sound - visemes[SS]) * cues[HUM]
    const vowel = sound - visemes[SS] - visemes[PP]
    const close = vowel * (1 - cues[HALF_OPEN])
    const mid = vowel * (cues[HALF_OPEN] - cues[OPEN])
    visemes[AA] = vowel * cues[OPEN]
    visemes[E] = mid * cues[FRONT]
    visemes[O] = mid - visemes[E]
    visemes[I] = close * cues[SPREAD]
    visemes[U] = close - visemes[I]
    return sound > 0
  }

  #measureBands(): void {
    const powers = this.#powers
    const width = this.#binWidth
    for (let bin = 0; bin < powers.length; bin++)
      powers[bin] = Math.exp((this.spectrum[bin] * Math.LN10) / 10) || 0
    for (let b = 0; b < BANDS.length; b++) {
      const band = BANDS[b]
      let sum = 1e-14
      let moment = 0
      for (let bin = Math.ceil(band[0] / width); bin * width < band[1] && bin < powers.length; bin++) {
        const power = band[2] ? powers[bin] * ((bin * width) / 1000) ** 2 : powers[bin]
        sum += power
        moment += power * bin * width
      }
      levels[b] = 10 * Math.log10(sum)
      means[b] = moment / sum
    }
  }

  /** Microphones differ by 30 decibels and more, so a level counts against the voice's own and the room's. */
  #measureLoudness(): void {
    const { time } = this
    const level = Math.min(0, Math.max(SILENT, levels[LOW], levels[MIDDLE], levels[HIGH]))
    this.#loudest = Math.max(
      QUIETEST_VOICE,
      level,
      this.#loudest - FORGETTING * Math.abs(time - this.#lastTime),
    )
    this.#lastTime = time
    const quietest = this.#quietest
    if (Math.abs(time - this.#spanStart) > NOISE_SPAN) {
      this.#spanStart = time
      quietest.copyWithin(2, 0, 2)[0] = Infinity
    }
    if (level < quietest[0]) {
      quietest[0] = level
      quietest[1] = levels[VALLEY]
    }
    const noise = quietest[0] < quietest[2] ? 0 : 2
    cues[LOUD] = level - this.#loudest
    cues[CLEAR] = level - Math.min(LOUDEST_NOISE, quietest[noise])
    // Noise fills the valley of an "ee", which would then pass for an "oo".
    const isNoise = quietest[noise] < Math.min(LOUDEST_NOISE, level - RANGES[CLEAR][1])
    if (isNoise) levels[VALLEY] -= Math.max(0, Math.min(7, 2 * (quietest[noise + 1] + 9 - levels[VALLEY])))
  }
}
