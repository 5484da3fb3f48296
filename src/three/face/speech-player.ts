import type { Animator } from '../../core/animator'
import type { Playhead } from '../../core/curves/curve'
import type { Mouth } from '../../core/face/mouth-curve'
import { TRANSITION } from '../../core/face/mouth-track'
import type { Speech } from '../../core/face/speech'
import { warn } from '../../core/logger'
import type { Clock } from '../../core/time/clock'
import { readInput, type Input } from '../../core/time/input'
import { checkAudioNode, Voice } from './voice'

/** Unless it says that it is `paused`, it keeps a demand canvas awake. */
export interface AudioClock extends Partial<Pick<EventTarget, 'addEventListener' | 'removeEventListener'>> {
  readonly currentTime: number
  readonly paused?: boolean
}

const MEDIA_EVENTS = ['play', 'seeked', 'timeupdate']
const playhead = { clipTime: 0.5, position: 0.5 }

/** A mouth that plays cues, on its track's time or an audio element's, and listens while it has none. */
export class SpeechPlayer implements Mouth {
  speech: Speech | undefined = undefined
  audio: Input<AudioClock> | undefined = undefined
  listen: Input<AudioNode | null> | undefined = undefined
  /** The track's time at which the speech begins. */
  lag = 0
  /** How long a change of shape takes, by the last speech that it has had. */
  transition = TRANSITION
  #breaks = 0
  #element: AudioClock | undefined = undefined
  #audioTime = 0
  #voice: Voice | undefined = undefined
  #node: AudioNode | undefined = undefined
  #pass = -1
  readonly #character: Animator<never>
  readonly #clock: Clock
  readonly #wake = (): void => (this.#character.disposed ? this.dispose() : this.#character.edit())

  constructor(character: Animator<never>) {
    this.#character = character
    this.#clock = character.director.clock
  }

  get duration(): number {
    return this.audio ? 0 : (this.speech?.duration ?? 0)
  }

  get breaks(): number {
    return this.#breaks + (this.speech?.track.breaks ?? 0)
  }

  /** Whether something moves it that the stage knows nothing of. */
  get isRunning(): boolean {
    this.#poll()
    return this.speech ? !!this.#element && !this.#element.paused : this.#voice?.isAtRest === false
  }

  /** Makes a change that the mouth must not jump at. */
  change(changes: Partial<Pick<SpeechPlayer, 'speech' | 'audio' | 'listen' | 'lag'>>): void {
    const breaks = this.breaks + 1
    Object.assign(this, changes)
    this.#breaks += breaks - this.breaks
    this.transition = this.speech?.track.transition ?? this.transition
    this.#pass = -1
  }

  read(at: Playhead, amounts: Float64Array, out: Float64Array): void {
    this.#poll()
    out[0] = 0
    playhead.position = this.audio ? this.#audioTime : at.position - this.lag
    if (this.speech) return this.speech.track.read(playhead, amounts, out)
    const visemes = this.#voice?.visemes
    for (let v = 0; visemes && v < visemes.length; v++) out[0] += visemes[v] * amounts[v]
  }

  steadyFor(at: Playhead, forwards: boolean): number {
    playhead.position = at.position - this.lag
    if (!this.speech || this.audio) return Infinity
    return this.speech.track.steadyFor(playhead, forwards)
  }

  /** Finds what its refs and getters hold now. */
  connect(): void {
    const element = readInput(this.audio) ?? undefined
    const node = (!this.speech && readInput(this.listen)) || undefined
    if (element !== this.#element) this.#watch(element)
    if (node !== this.#node) this.#listenTo(node)
  }

  dispose(): void {
    this.change({ speech: undefined, audio: undefined, listen: undefined })
    this.connect()
  }

  #poll(): void {
    if (this.#pass === this.#clock.pass) return
    this.#pass = this.#clock.pass
    this.connect()
    if (this.#element) this.#audioTime = this.#element.currentTime || 0
    this.#voice?.update(this.#clock)
  }

  #watch(element: AudioClock | undefined): void {
    for (const type of MEDIA_EVENTS) {
      this.#element?.removeEventListener?.(type, this.#wake)
      element?.addEventListener?.(type, this.#wake)
    }
    this.#element = element
  }

  #listenTo(node: AudioNode | undefined): void {
    this.#voice?.dispose()
    this.#voice = undefined
    this.#node = node
    this.#breaks++
    try {
      if (!node) return
      checkAudioNode(node)
      this.#voice = new Voice(node, this.#character)
    } catch (error) {
      // It may turn up in the middle of a frame, where nobody could catch it.
      warn((error as Error).message)
    }
  }
}
