import { Slot, type Route } from '../../core/blending/slot'
import type { Channel } from '../../core/clip'
import { RangedGaze, type GazeRanges } from '../../core/constraints/gaze-ranges'
import type { PoseStep } from '../../core/modifiers/modifier'
import type { Solve } from '../../core/modifiers/solve'
import type { TrackSettings } from '../../core/track'
import type { Character } from '../character/character'
import type { Feature } from '../character/feature'
import type { PartOwner } from '../meshes/part'
import { wholeRoute } from '../properties/property-routes'
import type { Expression } from './expression'
import { ExpressionMixer } from './expression-mixer'
import { gazes } from './gazes'
import { Scroller } from './scroller'
import { noteToonStage } from './toon-materials'

/** What a VRM's characters share. */
export interface AvatarData {
  expressions: readonly Expression[]
  gaze: GazeRanges | undefined
}

/**
 * Runs a VRM's expressions, gaze and scrolling textures on one character. As a feature it takes over their channels
 * and keeps time, and as a step it shows the result.
 */
export class Avatar implements PoseStep {
  readonly space = 'local'
  /** Before a fade multiplies an opacity that an expression has changed. */
  readonly order = -3
  readonly turnsOnly = true
  readonly #character: Character
  readonly #data: AvatarData
  readonly #mixer: ExpressionMixer
  readonly #gaze: RangedGaze | undefined
  readonly #scroller: Scroller
  #gazeSlot: Slot | undefined = undefined
  #hasTurned = false

  constructor(renderer: PartOwner, data: AvatarData) {
    const character = renderer.character as Character
    this.#character = character
    this.#data = data
    this.#mixer = new ExpressionMixer(renderer, data.expressions)
    this.#gaze = data.gaze && new RangedGaze(character.rig, data.gaze, () => this.#show())
    this.#scroller = new Scroller(renderer)
    noteToonStage(character.director.clock)
    if (this.#gaze) gazes.set(character, this.#gaze)
    if (this.#gaze && !this.#gaze.ranges.turnsBones) this.#mixer.useLooks(this.#gaze.weights)

    const sharesMaterials = !!character.instanceSet && data.expressions.some(({ pose }) => pose.clip)
    const feature: Feature = {
      route: (channel, settings) => this.#route(channel, settings),
      poll: () => {
        if (!this.#scroller.isEmpty) this.#scroll()
        if (sharesMaterials) this.#mixer.showShared()
      },
    }
    character.features = [...character.features, feature]
  }

  poll(): boolean {
    const hasTurned = this.#hasTurned
    this.#hasTurned = false
    this.#show()
    return hasTurned
  }

  apply({ workspace }: Solve): void {
    this.#gaze?.followKeys(workspace)
  }

  steadyFor(): number {
    const { clock, director } = this.#character
    if (this.#scroller.isEmpty || (clock ?? director.clock).rate === 0) return Infinity
    return 0
  }

  #show(): void {
    this.#mixer.show(!this.#character.instanceSet)
  }

  #scroll(): void {
    const clock = this.#character.clock ?? this.#character.director.clock
    clock.sync()
    this.#scroller.scrollTo(clock)
  }

  #route({ target, property, sequence }: Channel, { poses = {} }: TrackSettings): Route[] | undefined {
    if (property === 'gaze' && target === undefined && this.#gaze)
      return [wholeRoute((this.#gazeSlot ??= this.#makeGazeSlot(this.#gaze)), sequence, property)]
    if (!property.startsWith('pose.')) return undefined
    const name = property.slice('pose.'.length)
    if (!Object.hasOwn(poses, name)) return this.#mixer.route(name, sequence)
    // The program's own pose of that name wins, unless it is an expression under another name.
    const renamed = this.#data.expressions.find(({ pose }) => pose === poses[name])
    return renamed && this.#mixer.route(renamed.names[0], sequence)
  }

  #makeGazeSlot({ keyed }: RangedGaze): Slot {
    const slot = new Slot({
      size: 4,
      kind: 'rotation',
      get: (out) => keyed.write(out, 0),
      set: (value) => {
        const { x, y, z, w } = keyed
        this.#hasTurned ||= x !== value[0] || y !== value[1] || z !== value[2] || w !== value[3]
        keyed.read(value, 0)
      },
    })
    slot.isPosed = true
    return slot
  }
}
