import type { Clip } from '../core/clip'
import { checkNumber } from '../core/errors'
import type { PoseStep } from '../core/modifiers/modifier'
import type { Character } from '../three/character/character'
import { checkCharacter, Take } from './recording/take'

/** How a {@link Recorder} records. */
export interface RecorderOptions {
  /** The clip's name. Default `'recording'`. */
  name?: string
  /** The most poses that it takes in a second. It never takes more than one in a frame. Default 60. */
  rate?: number
}

/** Frames are never quite regular, and one that comes a little early must not be passed over. */
const EARLY = 0.25
const ALWAYS = { isPlaying: true }

/**
 * Records a character as it plays, live input and all, from its next frame until {@link Recorder.stop}. It takes a pose at the end of
 * each frame, whether or not the character is seen, and keeps a demand canvas awake.
 *
 * @example
 * const recorder = new Recorder(avatar, { name: 'Take 1' })
 * button.onclick = () => avatar.play(recorder.stop())
 */
export class Recorder {
  readonly #character: Character
  readonly #name: string
  readonly #rate: number
  #take: Take | undefined
  #clip: Clip | undefined = undefined
  /** The world time of the last frame, and how much time has been recorded up to it. */
  #lastFrame = NaN
  #duration = 0
  #due = 0
  #queuedPass = -1
  /** It changes no pose. It is a modifier so as to hear of the character's frames. */
  readonly #step: PoseStep = {
    space: 'local',
    order: 0,
    turnsOnly: true,
    poll: () => this.#queue(),
    pollWeight: () => this.#queue(),
    apply() {},
    steadyFor: () => 0,
  }

  constructor(character: Character, options: RecorderOptions = {}) {
    this.#character = checkCharacter(character)
    this.#name = options.name ?? 'recording'
    this.#rate = checkNumber("A recorder's rate", options.rate ?? 60, 1)
    this.#take = new Take(this.#character)
    this.#character.addStep(this.#step)
  }

  /** The seconds that it has recorded. */
  get duration(): number {
    return this.#duration
  }

  /** Ends the take, and returns it. That works after the character is gone too, and gives the same clip each time. */
  stop(): Clip {
    const take = this.#take
    const character = this.#character
    if (!take) return this.#clip!
    if (!character.disposed) {
      if (take.time < this.#duration) this.#addPose(take)
      character.removeStep(this.#step)
    }
    this.#take = undefined
    return (this.#clip = take.toClip(this.#name))
  }

  /** Events are dispatched once all of a frame's poses are ready. This one goes before the program's own. */
  #queue(): false {
    const { events, pass } = this.#character.director.clock
    if (pass !== this.#queuedPass) events.push(ALWAYS, this.#endFrame, undefined).when = -1
    this.#queuedPass = pass
    return false
  }

  readonly #endFrame = (): void => {
    const character = this.#character
    if (!this.#take || character.disposed) return
    // A step back in time adds nothing, and the take goes on from there.
    this.#duration += Math.max(0, character.time - this.#lastFrame) || 0
    this.#lastFrame = character.time
    const slot = this.#duration * this.#rate + EARLY
    if (slot < this.#due) return
    this.#due = Math.floor(slot) + 1
    this.#addPose(this.#take)
  }

  #addPose(take: Take): void {
    this.#character.solveForReading()
    take.add(this.#duration)
  }
}
