import type { Layer } from '../../core/blending/layer'
import { Clip, type Channel } from '../../core/clip'
import type { Cues } from '../../core/face/cues'
import { MouthCurve, runsByItself } from '../../core/face/mouth-curve'
import { mouthAmounts, type MouthShapes } from '../../core/face/mouth-shapes'
import { Speech } from '../../core/face/speech'
import { PAUSE } from '../../core/face/visemes'
import type { PoseStep } from '../../core/modifiers/modifier'
import type { Pose } from '../../core/pose'
import type { Clock } from '../../core/time/clock'
import { Controller } from '../../core/time/controller'
import { isLive, type Input } from '../../core/time/input'
import type { Track } from '../../core/track'
import type { Character } from '../character/character'
import { characterOf } from '../character/character-of'
import type { Crowd } from '../crowd/crowd'
import { MoodOverride } from './mood-override'
import { SpeechPlayer, type AudioClock } from './speech-player'
import { checkAudioNode } from './voice'

/** What a {@link LipSync} says, and with which shapes. */
export interface LipSyncOptions {
  /** Timed phonemes or visemes, Rhubarb's or Polly's text, or a `Speech` that you append to and cut off. */
  cues?: Cues | Speech | null
  /** What the cues follow through pause and seek: an audio or video element, or anything with a `currentTime`. */
  audio?: Input<AudioClock>
  /** While there are no cues, the mouth moves to this node's sound, such as a microphone's. */
  listen?: Input<AudioNode | null>
  /** Your own shape for each viseme. Default: the model's viseme, ARKit or VRM shapes. */
  shapes?: MouthShapes
  /** Whether speech takes the mouth from all other poses while it lasts, so that the lips can shut. Default false. */
  overrideMood?: boolean
  /** Gives the speech its weight, and its time too unless there is `audio`. Default: one of its own. */
  controller?: Controller
  /** A layer whose weight applies to it. */
  layer?: Layer
  /** Poses that `shapes` can name, besides the model's. */
  poses?: Readonly<Record<string, Pose>>
  /** A `Timeline` to run on. Default: the stage's clock. */
  clock?: Clock
}

/** @internal How far a speech has got. A component keeps it, so that it outlasts Suspense and a change of model. */
export interface Progress {
  own?: Controller
  speech?: Speech
  lag?: number
}

/**
 * Moves a character's mouth to timed cues, or to sound alone.
 *
 * @example
 * const mouth = new LipSync(hero, { listen: context.createMediaStreamSource(microphone) })
 */
export class LipSync {
  readonly #character: Character
  readonly #settings: Pick<LipSyncOptions, 'layer' | 'poses'> & { controller: Controller }
  readonly #progress: Progress
  readonly #player: SpeechPlayer
  readonly #channels: readonly Channel[]
  /** It is a step only so as to keep a demand canvas awake, whatever its controller's time does. */
  readonly #step: PoseStep
  #cues: LipSyncOptions['cues'] = undefined
  #track: Track | undefined = undefined
  #unsubscribe: (() => void) | undefined = undefined

  /** Throws `unknown-pose` for a model with no shapes to speak with, and `invalid-cues` as a `Speech` does. */
  constructor(character: Character | Crowd, options?: LipSyncOptions)
  /** @internal */
  constructor(character: Character | Crowd, options: LipSyncOptions, progress: Progress)
  constructor(subject: Character | Crowd, options: LipSyncOptions = {}, progress: Progress = {}) {
    const character = characterOf(subject)
    const { controller = (progress.own ??= new Controller({ start: 0 })), layer, poses, shapes } = options
    const player = new SpeechPlayer(character)
    const amounts = mouthAmounts([...Object.keys(poses ?? {}), ...character.model.poseNames], shapes)
    const byName = new Map([...amounts].map(([name, each]) => [name, new MouthCurve(player, each)]))
    const talking = new MouthCurve(player, new Float64Array(PAUSE + 1).fill(1, 1))
    const curves = [...byName.values(), talking]
    controller.adopt(options.clock ?? character.director.clock)

    this.#character = character
    this.#settings = { controller, layer, poses }
    this.#progress = progress
    this.#player = player
    this.#channels = options.overrideMood
      ? new MoodOverride(character, byName, talking, poses).channels
      : [...byName].map(([name, sequence]) => ({ property: `pose.${name}`, sequence }))
    this.#step = {
      ...{ space: 'local', order: 0, turnsOnly: true, poll: () => false, apply() {} },
      steadyFor() {
        if (player.isRunning || curves.some(isEasing)) return 0
        return Infinity
      },
    }
    try {
      player.change({ audio: options.audio })
      this.cues = options.cues
      this.listen = options.listen
      character.addStep(this.#step)
    } catch (error) {
      this.dispose()
      throw error
    }
  }

  /** What it says. With no `audio` and no controller, setting a list speaks it from now. `null` rests the mouth. */
  get cues(): Cues | Speech | null | undefined {
    return this.#cues
  }

  set cues(cues: Cues | Speech | null | undefined) {
    const speech =
      cues === null || cues === undefined ? undefined : cues instanceof Speech ? cues : new Speech(cues)
    this.#play(speech, speech !== this.#progress.speech)
    this.#cues = cues
    this.#unsubscribe?.()
    this.#unsubscribe = speech?.subscribe(() => this.#onChange(speech))
  }

  /** What the cues follow through pause and seek. */
  get audio(): Input<AudioClock> | undefined {
    return this.#player.audio
  }

  set audio(audio: Input<AudioClock> | undefined) {
    const player = this.#player
    const isSwitched = !audio !== !player.audio
    this.#character.edit()
    player.audio = audio
    if (isSwitched) this.#play(player.speech, true)
    else this.connect()
  }

  /** The node whose sound moves the mouth while there are no cues. */
  get listen(): Input<AudioNode | null> | undefined {
    return this.#player.listen
  }

  set listen(listen: Input<AudioNode | null> | undefined) {
    if (listen && !isLive(listen)) checkAudioNode(listen)
    this.#character.edit()
    this.#player.listen = listen
    this.connect()
  }

  /** Says the cues again, from now. With `audio`, seek that instead. */
  restart(): void {
    this.#playFrom(0)
  }

  /** Takes the speech off the face at once, and stops listening. */
  dispose(): void {
    this.#unsubscribe?.()
    this.#track?.remove()
    this.#player.dispose()
    this.#character.removeStep(this.#step)
  }

  /** @internal Listens to what its refs hold by now. */
  connect(): void {
    if (typeof this.audio !== 'function' && typeof this.listen !== 'function') this.#player.connect()
  }

  #play(speech: Speech | undefined, isNew: boolean): void {
    const progress = this.#progress
    const { controller } = this.#settings
    this.#character.checkAlive()
    this.#character.edit()
    controller.clock.sync()
    if (isNew) progress.lag = controller === progress.own ? controller.clock.defaultStart : 0
    progress.speech = speech
    this.#player.change({ speech, lag: progress.lag ?? 0 })
    // A controller's length is that of its tracks, so other cues need another track.
    const clip = new Clip({ name: 'speech', channels: this.#channels, duration: this.#player.duration })
    const before = this.#track
    this.#track = this.#character.addTrack({ ...this.#settings, clip })
    before?.remove()
    this.connect()
  }

  /** The controller's position now. */
  get #position(): number {
    const { controller } = this.#settings
    return controller.isPinned ? controller.position : controller.positionAt(controller.clock.time)
  }

  #playFrom(time: number): void {
    this.#character.edit()
    this.#settings.controller.clock.sync()
    this.#player.change({ lag: (this.#progress.lag = this.#position - time) })
  }

  /** Cues that come after the speech has run dry, and after their time, are spoken from now. */
  #onChange({ latest }: Speech): void {
    const { clock, isPinned, paused, speed } = this.#settings.controller
    this.#character.edit()
    clock.sync()
    const isFree = !this.audio && !isPinned && !paused && speed > 0 && runsByItself(clock)
    const position = this.#position - this.#player.lag
    if (latest && isFree && position >= latest.after && position > latest.start) this.#playFrom(latest.from)
  }
}

const isEasing = (curve: MouthCurve): boolean => curve.isEasing
