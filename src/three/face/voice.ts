import { SinewError } from '../../core/errors'
import type { Hearing } from '../../core/face/hearing'
import { LONGEST_PAUSE } from '../../core/face/mouth-track'
import { PAUSE } from '../../core/face/visemes'
import { warn } from '../../core/logger'
import type { Clock } from '../../core/time/clock'

/** In seconds: the sound that one spectrum is made of, which is a few periods of a low voice. */
const WINDOW = 0.04
/** How long the mouth takes to go 95% of the way to what is heard. */
const RESPONSE = 0.09
/** An analyser keeps its last sound while its context is suspended. After this long, that counts as silence. */
const STALLED = 0.25
/** In milliseconds: how often it listens while no frames come. */
const WATCH = 30

export function checkAudioNode(node: AudioNode): void {
  if (typeof node?.context?.createAnalyser === 'function' && node.numberOfOutputs !== 0) return
  const fix =
    'Use createMediaStreamSource for a microphone, and createMediaElementSource for an audio element'
  throw new SinewError(
    'invalid-value',
    `listen is ${String(node)}, and not an AudioNode with an output. ${fix}.`,
  )
}

/** Listens to an audio node, and leaves its sound and its connections as they are. */
export class Voice {
  readonly node: AudioNode
  /** How much of each viseme shows, and of a pause. */
  readonly visemes = new Float64Array(PAUSE + 1)
  isAtRest = true
  readonly #analyser: AnalyserNode
  readonly #timer: ReturnType<typeof setInterval>
  #hearing: Hearing | undefined = undefined
  #isHeard = false
  /** The stage's time at the last update, when the audio's last moved, and when a voice was last heard. */
  #time = NaN
  #ranAt = NaN
  #heardAt = -Infinity

  /** It wakes the character's canvas when a voice begins, and stops listening when the character is gone. */
  constructor(node: AudioNode, character: { readonly disposed: boolean; edit(): void }) {
    const { sampleRate } = node.context
    const analyser = node.context.createAnalyser()
    analyser.fftSize = 2 ** Math.round(Math.log2(WINDOW * sampleRate))
    analyser.smoothingTimeConstant = 0
    node.connect(analyser)
    this.node = node
    this.#analyser = analyser
    this.#timer = setInterval(() => {
      if (character.disposed) this.dispose()
      else if (this.isAtRest && this.#listen() && this.#isHeard) character.edit()
    }, WATCH)
    import('../../core/face/hearing').then(
      ({ Hearing }) => (this.#hearing = new Hearing(analyser.frequencyBinCount, sampleRate)),
      (error) => warn(`The code that listens to speech did not load: ${error}`),
    )
  }

  /** Moves the mouth on to the stage's time. */
  update({ time, previous }: Clock): void {
    const { visemes } = this
    const delta = Math.abs(time - (this.isAtRest ? Math.max(this.#time, previous) : this.#time)) || 0
    if (this.#listen() || this.isAtRest) this.#ranAt = time
    if (Math.abs(time - this.#ranAt) > STALLED) this.#isHeard = false
    if (this.#isHeard) this.#heardAt = time
    const share = 1 - 0.05 ** (delta / RESPONSE)
    const isTalking = Math.abs(time - this.#heardAt) < LONGEST_PAUSE
    let unspoken = isTalking ? 1 : 0
    this.#time = time
    this.isAtRest = !isTalking
    for (let v = 1; v <= PAUSE; v++) {
      const target = v === PAUSE ? unspoken : this.#isHeard ? this.#hearing!.visemes[v] : 0
      unspoken -= target
      visemes[v] += (target - visemes[v]) * share
      if (target === 0 && visemes[v] < 1e-3) visemes[v] = 0
      else this.isAtRest = false
    }
  }

  dispose(): void {
    clearInterval(this.#timer)
    try {
      this.node.disconnect(this.#analyser)
    } catch {
      // The program has disconnected it from everything.
    }
  }

  /** Returns whether there was new sound to listen to. */
  #listen(): boolean {
    const hearing = this.#hearing
    if (!hearing || hearing.time === this.node.context.currentTime) return false
    hearing.time = this.node.context.currentTime
    this.#analyser.getFloatFrequencyData(hearing.spectrum)
    this.#isHeard = hearing.listen()
    return true
  }
}
