import { Layer } from '../../core/blending/layer'
import { maskWeights } from '../../core/blending/mask'
import { Clip } from '../../core/clip'
import { checkChoice, checkNumber, SinewError } from '../../core/errors'
import { warn } from '../../core/logger'
import type { Pose } from '../../core/pose'
import { Controller } from '../../core/time/controller'
import { evaluated, PRESENT, type Moment } from '../../core/time/moment'
import { isLive, isPerInstance, readInput, type Input, type PerInstance } from '../../core/time/input'
import type { Track } from '../../core/track'
import type { Character } from '../character/character'
import type { Crowd } from '../crowd/crowd'
import { LiveBody, type BodyOptions } from '../live/live-body'
import { LiveFace } from '../live/live-face'
import { Pacer } from '../live/pacer'
import type { Placement } from '../live/placement'
import { Amount } from '../live/signal'
import type { LiveBones, LiveShapes } from '../live/stream'
import { BuiltInModifier, type BuiltInOptions } from './built-in-modifier'

export type { LiveBones, LiveShapes }

/** What a {@link LivePose} shows, and how. Times are in seconds. */
export interface LivePoseOptions extends BodyOptions, Pick<BuiltInOptions, 'fade' | 'clock'> {
  /** The latest frame of the body: the frame itself, a ref or a getter. It is read on each frame. */
  bones?: Input<LiveBones | null>
  /** The latest frame of the face, given as `bones` is. Its influences add to the others, as a pose blend's do. */
  shapes?: Input<LiveShapes | null>
  /** From 0, which leaves the animation alone, to 1. Default 1. */
  weight?: Input<number>
  /** How long each value takes to go 95% of the way to the stream's. Default 0, which shows the stream as it is. */
  smooth?: number
  /** How long a bone or shape that stops arriving takes to go back to the animation. Default 0.3. */
  release?: number
  /** How long the same object with the same numbers counts as still arriving. Default: for ever. */
  timeout?: number
  /** The layer that it blends in, as a track does. Default: one of its own, above all others. */
  layer?: Layer
  /** A controller whose weight multiplies its own, such as a state of a transition. */
  controller?: Controller
  /** Poses that `shapes` can name, besides the model's. */
  poses?: Readonly<Record<string, Pose>>
}

const isFrame = (value: unknown): boolean =>
  (typeof value === 'object' && !(value instanceof Map)) || value === undefined

/**
 * Shows a pose that is streamed from a tracker or the network. Bones go by humanoid name, in the space of VRM's
 * normalised humanoid, so that one stream drives any humanoid.
 *
 * @example
 * const live = new LivePose(hero, { smooth: 0.15 })
 * socket.onmessage = ({ data }) => (live.bones = JSON.parse(data))
 */
export class LivePose extends BuiltInModifier {
  /** @internal */
  readonly turnsOnly = true
  readonly #placement: Placement
  readonly #options: LivePoseOptions
  readonly #pacer: Pacer
  readonly #face: LiveFace
  /** Tracks that move nothing. They have the stream, and the given controller, read before each frame's blend. */
  readonly #polls: Track[]
  #body: LiveBody | undefined = undefined
  #bones: Input<LiveBones | null> | undefined = undefined
  #shapes: Input<LiveShapes | null> | undefined = undefined

  constructor(character: Character | Crowd, options: LivePoseOptions = {}) {
    super(character, options, 'local', 0)
    const { layer = new Layer({ order: Number.MAX_VALUE }), controller, axes, hipsHeight, humanoid } = options
    const { rig, director } = this.character
    if (axes !== undefined) checkChoice('axes', axes, ['vrm0', 'vrm1'])
    if (hipsHeight !== undefined) checkNumber('hipsHeight', hipsHeight, 0)
    // A wrong name throws now, and not in the frame that first brings a bone.
    if (layer.mask) maskWeights(layer.mask, rig)
    this.#options = { axes, hipsHeight, humanoid, controller }
    this.#placement = { character: this.character, layer, strength: new Amount() }
    this.#pacer = new Pacer(director.clock)
    this.#face = new LiveFace(this.#placement, options.poses)
    this.smooth = options.smooth ?? 0
    this.release = options.release ?? 0.3
    this.timeout = options.timeout ?? Infinity
    this.bones = options.bones
    this.shapes = options.shapes
    if (humanoid) this.#body = new LiveBody(this.#placement, this.#options)
    controller?.adopt(options.clock ?? director.clock)
    this.modelSpace.add(this)
    const clip = Object.assign(new Clip({ name: 'live', channels: [] }), { isPoseWeights: true })
    const own = new Controller({ weight: () => (this.#update(), 0), clock: options.clock })
    this.#polls = [controller ?? [], own]
      .flat()
      .map((each) => this.character.addTrack({ clip, controller: each, layer }))
  }

  /** The latest frame of the body, or a ref or getter of it. Setting it wakes a demand canvas. */
  get bones(): Input<LiveBones | null> | undefined {
    return this.#bones
  }

  set bones(bones: Input<LiveBones | null> | undefined) {
    this.#bones = this.#accept('bones', bones)
  }

  /** The latest frame of the face, or a ref or getter of it. Setting it wakes a demand canvas. */
  get shapes(): Input<LiveShapes | null> | undefined {
    return this.#shapes
  }

  set shapes(shapes: Input<LiveShapes | null> | undefined) {
    this.#shapes = this.#accept('shapes', shapes)
  }

  /** From 0, which leaves the animation alone, to 1: a number, a ref or a getter. */
  override get weight(): PerInstance<Input<number>> {
    return super.weight
  }

  override set weight(weight: PerInstance<Input<number>>) {
    if (isPerInstance(weight))
      throw new SinewError('invalid-value', 'A live pose has one weight. Give the array to a layer round it.')
    super.weight = weight
  }

  /** How long each value takes to go 95% of the way to the stream's. */
  get smooth(): number {
    return this.#pacer.smooth
  }

  set smooth(smooth: number) {
    this.#pacer.smooth = checkNumber('smooth', smooth, 0)
  }

  /** How long a bone or shape that stops arriving takes to go back to the animation. */
  get release(): number {
    return this.#pacer.release
  }

  set release(release: number) {
    this.#pacer.release = checkNumber('release', release, 0)
  }

  /** How long the same object with the same numbers counts as still arriving. */
  get timeout(): number {
    return this.#pacer.timeout
  }

  set timeout(timeout: number) {
    this.#pacer.timeout = timeout === Infinity ? timeout : checkNumber('timeout', timeout, 0)
    this.character.edit()
  }

  /** Gives the bones and shapes back to the animation at once. Disposing of the character does this too. */
  override dispose(): void {
    for (const track of this.#polls) track.remove()
    this.#body?.dispose()
    this.#face.dispose()
    super.dispose()
  }

  /** @internal The stream is read before the blend, and not with the modifiers. */
  override poll(_moment: Moment): boolean {
    return false
  }

  /** @internal */
  override steadyFor(): number {
    return Math.min(super.steadyFor(), this.#pacer.steadyFor)
  }

  /** @internal */
  apply(): void {}

  /** @internal */
  protected read(): boolean {
    return false
  }

  #accept<Given>(name: string, input: Given): Given {
    if (!isLive(input) && !isFrame(input)) {
      const fix = 'Give a plain object with a value for each name, or a ref or getter of one'
      throw new SinewError('invalid-value', `The live pose's ${name} are ${JSON.stringify(input)}. ${fix}.`)
    }
    this.character.edit()
    return input
  }

  #update(): void {
    const bones = readInput(this.#bones)
    const shapes = readInput(this.#shapes)
    const pacer = this.#pacer
    const face = this.#face
    // A getter may have disposed of it.
    if (!this.character.modifiers.includes(this)) return
    if (!isFrame(bones) || !isFrame(shapes))
      warn('A ref or getter of a live pose gave no plain object. It counts as empty.')
    if (bones && isFrame(bones)) (this.#body ??= new LiveBody(this.#placement, this.#options)).read(bones)
    if (shapes && isFrame(shapes)) face.read(shapes)
    const isReweighed = this.#weigh()
    const body = this.#body
    pacer.begin()
    if (body && (pacer.advance(body.signals) || isReweighed)) body.update()
    if (pacer.advance(face.signals) || isReweighed) face.update()
  }

  /** Returns whether its weight has changed. */
  #weigh(): boolean {
    const { strength } = this.#placement
    const { controller } = this.#options
    const before = strength.weight
    this.strength.poll(PRESENT)
    strength.weight = this.strength.weight
    if (controller) {
      controller.evaluate(PRESENT)
      strength.weight *= Math.min(1, evaluated.influence)
    }
    return strength.weight !== before
  }
}
