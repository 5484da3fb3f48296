import { Clip } from '../clip'
import type { Curve, Playhead } from '../curves/curve'
import { checkNumber } from '../errors'
import { unknownName } from '../unknown-name'
import { ShapeNames } from './shape-names'

/** How a face blinks. */
export interface BlinkOptions {
  /** Any number. The same seed always blinks at the same times, so give each character its own. Default 0. */
  seed?: number
  /** The mean time between blinks, in seconds, from 0.5 up. Default 4. */
  interval?: number
  /** The shapes that shut the eyes. Default: the model's `blink`, or ARKit's pair. */
  shapes?: readonly string[]
}

// Lids fall faster than they rise, and stay shut for long enough to be seen at 30 frames a second.
const CLOSING = 0.07
const SHUT = 0.04
const OPENING = 0.14
const LENGTH = 0.25

/** When one blink begins. */
const begins = /* @__PURE__ */ new Float64Array(1)

/** One blink in each interval, at a moment chosen by hashing the interval's number. So it keeps no state. */
class BlinkCurve implements Curve {
  readonly size = 1
  readonly loop = true
  readonly duration: number
  readonly #seed: number

  constructor(seed: number, interval: number) {
    this.duration = interval
    // Folding all of the number's bits lets seeds such as 0.1 and 0.2 differ.
    const [low, high] = new Int32Array(Float64Array.of(seed + 0).buffer)
    this.#seed = Math.imul(low ^ high ^ (high >>> 15), 0x2c1b3c6d) >> 2
  }

  read(at: Playhead, out: Float64Array): void {
    this.#findBlink(at, 0)
    const since = at.position - begins[0]
    const s = Math.max(0, Math.min(1, since / CLOSING, 1 - (since - CLOSING - SHUT) / OPENING))
    out[0] = s * s * (3 - 2 * s)
  }

  steadyFor(at: Playhead, forwards: boolean): number {
    this.#findBlink(at, 0)
    const since = at.position - begins[0]
    if (since > 0 && since < LENGTH) return 0
    if (forwards === since > 0) this.#findBlink(at, forwards ? 1 : -1)
    return Math.max(0, forwards ? begins[0] - at.position : at.position - begins[0] - LENGTH)
  }

  /** Finds the blink of the playhead's interval, or of one `step` intervals on. */
  #findBlink(at: Playhead, step: number): void {
    const slot = Math.floor(at.position / this.duration) + step
    let hash = (Math.imul(slot + 1, 0x9e3779b1) + this.#seed) | 0
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35)
    begins[0] = slot * this.duration + ((hash >>> 8) / 2 ** 24) * (this.duration - LENGTH)
  }
}

export const findLids = (shapes: ShapeNames): string[] =>
  shapes.find('blink', 'eyeBlink', 'eyesClosed', 'vrc_blink')

/**
 * An endless clip of irregular blinks, the same however a time is reached. `names` are the model's poses and morph
 * targets. Throws `unknown-pose` if none of them shuts the eyes.
 */
export function blinkClip(
  names: readonly string[],
  { seed = 0, interval = 4, shapes }: BlinkOptions = {},
): Clip {
  const sequence = new BlinkCurve(checkNumber('seed', seed), checkNumber('interval', interval, 0.5))
  const known = new ShapeNames(names)
  const lids = shapes ?? findLids(known)
  if (lids.length === 0) {
    throw known.lacking(
      'blinking',
      "Sinew knows blink, eyeBlinkLeft and eyesClosed. Name others with shapes: ['MyLids'].",
    )
  }
  for (const name of lids) if (!names.includes(name)) throw unknownName('pose', name, 'The model', names)
  return new Clip({ name: 'blink', channels: lids.map((name) => ({ property: `pose.${name}`, sequence })) })
}
