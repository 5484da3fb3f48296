import { Object3D } from 'three'
import { BASE_LAYER } from '../../core/blending/layer'
import type { Route } from '../../core/blending/slot'
import type { Channel } from '../../core/clip'
import type { Director } from '../../core/director'
import { SinewError } from '../../core/errors'
import { warn } from '../../core/logger'
import type { PoseStep } from '../../core/modifiers/modifier'
import { topGroupOf } from '../../core/time/group'
import { LAST_FRAME, Moment, WHOLE } from '../../core/time/moment'
import type { Track, TrackOptions, TrackSettings } from '../../core/track'
import { Character, type ClipSource } from '../character/character'
import { findPart, partAt } from '../character/find-part'
import { isTransform } from '../character/routes'
import { Visibility } from '../character/visibility'
import type { Part } from '../meshes/part'
import { isDrawable } from '../meshes/plain-mesh'
import type { Model } from '../model/model'
import { propertyRoutes } from '../properties/property-routes'
import { InstanceList } from './instance-list'
import { TimingInput, WeightInput } from './time/instance-inputs'

const isPoseBlend = ({ clip: { channels } }: Track): boolean =>
  channels.length > 0 && channels.every(({ property }) => property.startsWith('pose.'))

/** Whether a modifier follows from the clips alone. */
export const followsClips = (step: PoseStep): boolean => step instanceof Visibility

/** What the skeleton needs of its crowd. */
export interface SkeletonOwner {
  readonly object: Object3D
  readonly matrices: Float32Array
  readonly mode: 'posed' | 'sampled'
  part(name: string): Object3D
  /** Goes before the inputs are read. */
  prune(): void
  /** The controllers have been evaluated, for a frame or for a reader. */
  update(isFrame: boolean): void
  dispose(): void
}

/**
 * A crowd's tracks, modifiers and meshes, in no scene. It evaluates an instance as a lone character evaluates itself,
 * only with the instance's number in the moment.
 */
export class CrowdSkeleton extends Character {
  declare instanceSet: InstanceList
  readonly crowd: SkeletonOwner
  /** The nodes that props hang on. */
  readonly sockets: { bone: number; object: Object3D }[] = []
  /** The parts that props may hang on. */
  hosts: readonly Part[] = []
  /** Counts changes to its tracks, modifiers and meshes. */
  restructures = 0
  timings: readonly TimingInput[] = []
  #layerWeights: readonly WeightInput[] = []
  readonly #moment = new Moment()

  constructor(model: Model, director: Director, crowd: SkeletonOwner) {
    super(model, director, {}, undefined, new InstanceList(crowd.mode === 'sampled'))
    this.crowd = crowd
    // It is not among its parent's children, so it is never drawn; but modifiers that aim see where it stands.
    this.object.parent = crowd.object
    this.object.matrixAutoUpdate = false
  }

  override addTrack(options: TrackOptions<ClipSource>): Track {
    const track = super.addTrack(options)
    const isBaked = track.layer === BASE_LAYER && !isPoseBlend(track)
    const isHeard = track.controller.cursor?.onInstanceEvent
    if (!this.instanceSet.isSampled || (isBaked && !isHeard)) return track
    track.remove()
    throw needsPosing(isBaked ? 'Listeners in onInstanceEvent' : 'Layers and pose blends')
  }

  override addStep(step: PoseStep): void {
    // The model's own come while the base class is being built, and are baked with its clips.
    if (this.crowd?.mode === 'sampled' && !followsClips(step))
      throw needsPosing('Modifiers, aims, IK and bones set by hand')
    super.addStep(step)
  }

  override restructure(): void {
    super.restructure()
    this.instanceSet.markChanged(WHOLE)
  }

  override bone(name: string | number): Object3D {
    this.checkAlive()
    const bone = this.rig.indexOf(name)
    const known = this.sockets.find((socket) => socket.bone === bone)
    if (known) return known.object
    this.sockets.push({ bone, object: Object.assign(new Object3D(), { name: this.rig.names[bone] }) })
    return this.bone(bone)
  }

  /** What holds a part's material and props, in no scene. The crowd's own `part` gives what draws them. */
  override part(name: string): Object3D {
    const found = this.findPart(name)
    if (typeof found === 'number') return this.bone(found)
    const { parts } = this.renderer
    if (!this.hosts.includes(found))
      this.hosts = [...this.hosts.filter((host) => parts.includes(host)), found]
    return found.object
  }

  /** The mesh of a name, or else the node alone. */
  findPart(name: string): Part | number {
    this.checkAlive()
    const found = findPart(this.renderer, name)
    const part = partAt(this.renderer, found)
    if (!part || isDrawable(part.object)) return part ?? found
    const cause = `"${name}" is a ${part.object.type}, and a crowd draws only plain and skinned meshes`
    throw new SinewError('unsupported', `${cause}. Use a <Skeleton>, or a character, for it.`)
  }

  /** Instances that stay keep their state, and those that join start afresh. */
  resize(count: number): void {
    this.stack?.fixedSteps?.forget(Math.min(count, this.instanceSet.count))
    this.instanceSet.count = count
    if (!this.isCompiled) this.compile()
    for (const weight of this.#layerWeights) weight.resize(count)
    for (const timing of this.timings) timing.resize()
    for (const group of new Set(this.tracks.map(({ controller }) => topGroupOf(controller)))) group?.resize()
    for (const { controller } of this.timings) controller.cursor?.windows?.truncate(this.instanceSet.count)
  }

  override poll(isFrame: boolean): void {
    this.crowd.prune()
    if (!this.isCompiled) this.compile()
    const { timings, layers, instanceSet } = this
    const weights = this.#layerWeights
    for (let i = 0; i < timings.length; i++) timings[i].poll(instanceSet)
    for (let i = 0; i < layers.length; i++) {
      layers[i].fader.poll()
      weights[i].poll(instanceSet)
    }
    super.poll(isFrame)
  }

  override advance(isFrame: boolean): void {
    super.advance(isFrame)
    const { timings, instanceSet } = this
    const { events } = this.director.clock
    const first = events.length
    for (let t = 0; t < timings.length && isFrame; t++) {
      const { controller } = timings[t]
      if (!controller.isInPlay || !controller.cursor?.onInstanceEvent) continue
      if (instanceSet.isSampled) warn(needsPosing('Listeners in onInstanceEvent').message)
      for (let i = 0; i < instanceSet.count && !instanceSet.isSampled; i++) {
        controller.evaluate(this.momentOf(i))
        controller.cursor.collect(i)
      }
    }
    for (let i = first; i < events.length; i++) events.list[i].crowd = instanceSet
  }

  /** Writes what all instances share, such as materials. */
  override applyValues(): void {
    const { slots } = this
    for (let i = 0; i < slots.length; i++) if (!slots[i].isPosed) slots[i].apply(LAST_FRAME)
  }

  override present(): void {
    this.stack?.advance()
    if (!this.disposed) this.crowd.update(true)
  }

  /** An instance at the time of the last frame. It is valid until the next call. */
  momentOf(instance: number): Moment {
    const moment = this.#moment
    moment.clock = this.director.clock
    moment.time = moment.within = this.time
    moment.instance = instance
    return moment
  }

  override evaluate(moment: Moment): void {
    if (this.stack && moment.instance !== WHOLE) this.standAt(moment.instance)
    super.evaluate(moment)
  }

  /** An instance's inputs are read as it is evaluated. */
  override recheck(): void {}

  /** Whether the clips of the instance that was last evaluated leave a bone, and so its props, in view. */
  shows(bone: number): boolean {
    return this.ownVisibility?.shows(bone) ?? true
  }

  /** Moves its object to an instance's place. */
  standAt(instance: number): void {
    const { object, crowd } = this
    object.matrix.fromArray(crowd.matrices, instance * 16)
    object.matrixWorld.multiplyMatrices(crowd.object.matrixWorld, object.matrix)
  }

  override steadyFor(): number {
    const { timings, layers } = this
    for (let i = 0; i < timings.length; i++)
      if (timings[i].controller.isInPlay && timings[i].isMoving) return 0
    for (let i = 0; i < layers.length; i++)
      if (layers[i].fader.clock.time < this.#layerWeights[i].fades.until) return 0
    return super.steadyFor()
  }

  override release(): void {
    this.instanceSet.isDisposed = true
    super.release()
  }

  override dispose(): void {
    this.crowd.dispose()
  }

  protected override catchUp(): void {
    this.applyValues()
    this.crowd.update(false)
  }

  protected override compile(): void {
    super.compile()
    // The base class may give up before it has finished building, and this one's fields are made.
    if (!this.crowd) return
    this.restructures++
    this.timings = [...new Set(this.tracks.map(({ controller }) => controller))].map(TimingInput.of)
    this.#layerWeights = this.layers.map(({ fader }) => WeightInput.of(fader))
    for (const timing of this.timings) timing.resize()
  }

  /** Keys on the whole move the crowd, and not this. They are not baked, so they hide a sampled one too. */
  protected override route(node: number, channel: Channel, settings: TrackSettings, typed: boolean): Route[] {
    const { property, sequence } = channel
    const isUnbaked = node < 0 && this.instanceSet.isSampled
    if (isUnbaked && typed && property === 'alpha') throw needsPosing('Keys on the alpha of the whole')
    const isCrowds = (node < 0 && isTransform(property)) || (isUnbaked && property === 'visible')
    const routes = isCrowds ? propertyRoutes(this.crowd.object, property, sequence) : []
    return routes.length > 0 ? routes : super.route(node, channel, settings, typed)
  }
}

function needsPosing(what: string): SinewError {
  return new SinewError('unsupported', `${what} don't work in a crowd whose mode is "sampled". Use "posed".`)
}
