import type { AnimationClip, Bone, Camera, Group, Object3D } from 'three'
import type { HumanBone } from '../../core/humanoid/human-bones'
import { NONE, type Binding } from '../../core/animator'
import type { Route } from '../../core/blending/slot'
import type { Channel, Clip } from '../../core/clip'
import type { Director } from '../../core/director'
import { checkChoice, SinewError } from '../../core/errors'
import { Skeleton } from '../../core/skeleton'
import type { Clock, InstanceSet } from '../../core/time/clock'
import type { Controller } from '../../core/time/controller'
import type { Track, TrackSettings } from '../../core/track'
import type { Input } from '../../core/time/input'
import { deferredThree, whenComplete } from '../deferred'
import { asClip } from '../model/from-animation-clip'
import type { Model } from '../model/model'
import type { ModelSpace } from '../modifiers/model-space'
import { bindTrack, forgetTrack, type MaterialTrack } from '../properties/material-tracks'
import { checkVertexAnimation } from '../properties/property-routes'
import { CharacterObject } from './character-object'
import type { Feature } from './feature'
import { findPart, objectOf } from './find-part'
import { SkinnedRenderer } from './skinned-renderer'
import { UpdateRate } from './update-rate'
import { PoseOffsets } from './pose-offsets'
import { PoseWeights, type PoseInfluences } from './pose-weights'
import { routeChannel } from './routes'
import { vertexPositions } from './vertex-positions'
import { Visibility } from './visibility'

/** One of the model's clips by name or index, or any Sinew or three.js clip. */
export type ClipSource<ClipName extends string = string> = ClipName | number | Clip | AnimationClip

/** How a character is drawn. */
export interface CharacterOptions {
  /** `'cpu'` morphs and skins in the kernel, into geometry of the character's own. Default `'gpu'`. */
  skinning?: 'gpu' | 'cpu'
  /** Beyond this distance from the camera it is posed less often. Default Infinity. */
  fullRateDistance?: number
}

/** One animated copy of a model. It owns its controllers and its palettes, and shares everything else. */
export class Character<
  ClipName extends string = string,
  BoneName extends string = string,
  PartName extends string = string,
> extends Skeleton<ClipSource<ClipName>, BoneName> {
  /** What it was made from, which other characters may share. */
  readonly model: Model<ClipName, BoneName, PartName>
  /** Add this to the scene, and move it as any group. Its space is model space. */
  readonly object: Group
  /** @internal */
  readonly renderer: SkinnedRenderer
  /** @internal There once it has had a modifier that reads the scene. */
  modelSpace: ModelSpace | undefined = undefined
  /** @internal There once a clip or the model hides or fades something. */
  protected ownVisibility: Visibility | undefined = undefined
  /** @internal */
  materialTracks: readonly MaterialTrack[] = NONE
  /** @internal */
  features: readonly Feature[] = NONE
  /** @internal The timeline that it stands in, if any. */
  declare clock: Clock | undefined
  #poseOffsets: PoseOffsets | undefined = undefined

  /** @internal */
  constructor(
    model: Model<ClipName, BoneName, PartName>,
    director: Director,
    { skinning = 'gpu', fullRateDistance = Infinity }: CharacterOptions = {},
    object = new CharacterObject(),
    instanceSet?: InstanceSet,
  ) {
    checkChoice('skinning', skinning, ['gpu', 'cpu'])
    const updateRate = fullRateDistance === Infinity ? undefined : new UpdateRate(fullRateDistance)
    super(model.rig, director)
    this.model = model
    this.object = object
    this.renderer = new SkinnedRenderer(this, object, skinning === 'cpu')
    this.renderer.updateRate = updateRate
    this.instanceSet = instanceSet
    try {
      if (model.fault) throw new SinewError('invalid-rig', model.fault)
      for (const part of model.parts) this.renderer.addPart(part.node, part)
      if (model.hasFadedNodes) this.visibility.poll()
      whenComplete(() => deferredThree.applyNodeFeatures!(this.renderer, model))
      for (const step of model.constraints?.(this.renderer) ?? []) this.addStep(step)
    } catch (error) {
      this.release()
      throw error
    }
  }

  /** Its own copy of the camera that the file says to look through, or else of the file's first. */
  get camera(): Camera | undefined {
    const cameras = this.renderer.parts.filter((part) => 'isCamera' in part.object)
    return (cameras.find((part) => part.source === this.model.activeCamera) ?? cameras[0])?.object as
      Camera | undefined
  }

  /**
   * Beyond this distance from the camera it is drawn in a new pose less often: up to twice it, on every second
   * frame, and so on down to every eighth. Reads stay exact. Default Infinity.
   */
  get fullRateDistance(): number {
    return this.renderer.updateRate?.distance ?? Infinity
  }

  set fullRateDistance(distance: number) {
    if (distance === this.fullRateDistance) return
    this.renderer.updateRate = distance === Infinity ? undefined : new UpdateRate(distance)
    this.restructure()
  }

  /** A scene node that follows a bone and is hidden with it, made when first asked for. Add things to it; don't move it. */
  bone(name: BoneName | HumanBone | number): Object3D {
    this.checkAlive()
    const handle = this.renderer.bones.handle(this.rig.indexOf(name))
    if (this.ownVisibility) this.renderer.bones.hideWith(this.ownVisibility)
    return handle
  }

  /**
   * Its own object for one of the model's meshes or nodes, or an outfit's mesh. The meshes below a node are hidden
   * with it. Materials are the model's, which every character shares: assign another rather than change one.
   */
  part(name: PartName): Object3D {
    this.checkAlive()
    return objectOf(this.renderer, findPart(this.renderer, name))
  }

  /** Real three.js bones, one for each of the rig's, kept up to date from now on: for helpers and physics. */
  threeBones(): readonly Bone[] {
    this.checkAlive()
    return this.renderer.bones.tree()
  }

  /** Its own node or controller with an M3G user id. Throws `unknown-id` if there is none. */
  find<Found extends Object3D | Controller = Object3D | Controller>(userId: number): Found {
    // Ids come from a file, and this comes with the loader.
    const found = deferredThree.findByUserId?.(this, userId)
    if (found) return found as Found
    throw new SinewError(
      'unknown-id',
      `"${this.model.name}" has no node or controller with the user id ${userId}.`,
    )
  }

  /** The channels of the model's clips that animate a node, given by name, by index or as one of its own objects. */
  tracksOf(node: BoneName | HumanBone | number | Object3D): Channel[] {
    const { parts, liveBones } = this.renderer
    const named =
      typeof node === 'object'
        ? (parts.find((part) => part.object === node)?.node ?? liveBones?.boneOf(node) ?? node.name)
        : node
    const index = this.rig.indexOf(named)
    const targets = ({ target }: Channel): boolean => target !== undefined && this.rig.find(target) === index
    return this.model.clips.flatMap((clip) => clip.authoredChannels.filter(targets))
  }

  /**
   * Adds named poses and morph targets, each by its influence. Influences add up, and are never normalised. A ref or
   * getter of them all may name others on each frame.
   */
  blendPoses(
    weights: Input<PoseInfluences>,
    settings: Pick<TrackSettings, 'poses' | 'layer'> & { controller?: Controller } = {},
  ): PoseWeights {
    return new PoseWeights(weights, this, settings)
  }

  /**
   * The morphed and skinned vertices in model space: one array for each mesh under `object`, in traversal order.
   * Pass an earlier result to have its arrays reused.
   */
  vertexPositions(reuse: Float32Array[] = []): Float32Array[] {
    this.checkAlive()
    this.recheck()
    return vertexPositions(this.renderer, reuse)
  }

  /** Takes it off the stage and out of the scene, and frees its kernel memory and textures. */
  override dispose(): void {
    if (this.disposed) return
    this.release()
    this.object.removeFromParent()
  }

  /** @internal Disposes of all but the root object, which React may own. */
  release(): void {
    if (this.disposed) return
    for (const track of this.tracks) track.remove()
    // A track that was refused half way may have left some.
    this.#poseOffsets?.prune()
    this.ownVisibility?.dispose()
    this.renderer.dispose()
    super.dispose()
  }

  /** @internal */
  get untyped(): Character {
    return this as unknown as Character
  }

  /** @internal */
  get visibility(): Visibility {
    if (!this.ownVisibility)
      this.addStep((this.ownVisibility = new Visibility(this.renderer, this.model as Model)))
    return this.ownVisibility
  }

  /** @internal */
  get poseOffsets(): PoseOffsets {
    if (!this.#poseOffsets) this.addStep((this.#poseOffsets = new PoseOffsets(this.workspace)))
    return this.#poseOffsets
  }

  /** @internal */
  override recheck(): void {
    this.modelSpace?.recheck()
  }

  /** @internal */
  override invalidate(): void {
    super.invalidate()
    this.renderer.stale = true
  }

  /** @internal */
  override restructure(): void {
    super.restructure()
    this.renderer.restructure()
  }

  /** @internal */
  override removeTrack(track: Track): void {
    this.ownVisibility?.restoreOpacity()
    super.removeTrack(track)
    forgetTrack(this, track)
    this.#poseOffsets?.prune()
  }

  /** @internal */
  override toClip(clip: ClipSource<ClipName> | string, settings: TrackSettings): Clip {
    if (typeof clip === 'object' && clip !== null) return super.toClip(asClip(clip), settings)
    return this.model.clip(clip as ClipName).instanceFor(this)
  }

  /** @internal */
  override poll(isFrame: boolean): void {
    if (this.materialTracks !== NONE) deferredThree.followMaterials?.(this)
    super.poll(isFrame)
    const { features } = this
    for (let i = 0; i < features.length; i++) features[i].poll?.()
  }

  /** @internal A hidden character leaves its values until somebody reads them. */
  override applyValues(): void {
    if (this.slots.length === 0 && !this.stack) return
    if (this.renderer.isShown) this.catchUp()
    else this.hasSkipped = true
  }

  /** @internal */
  override present(): void {
    super.present()
    this.renderer.present()
  }

  /** @internal */
  protected override catchUp(): void {
    this.hasSkipped = false
    this.ownVisibility?.restoreOpacity()
    super.applyValues()
  }

  /** @internal */
  protected override inverseBindOf(bone: number): Float64Array {
    const skin = this.renderer.palettes.find((palette) => palette.skin.joints.includes(bone))?.skin
    return skin?.inverseBinds.subarray(skin.joints.indexOf(bone) * 16) ?? super.inverseBindOf(bone)
  }

  /** @internal */
  protected override route(node: number, channel: Channel, settings: TrackSettings, typed: boolean): Route[] {
    return (
      this.features.map((feature) => feature.route?.(channel, settings)).find(Boolean) ??
      routeChannel(this.untyped, node, channel, settings, typed)
    )
  }

  /** @internal */
  protected override nodeOf(target: string | number | undefined): string | number | undefined {
    return this.features.some((feature) => feature.has?.(target)) ? target : super.nodeOf(target)
  }

  /** @internal */
  protected override bind(track: Track, settings: TrackSettings, typed: boolean): Binding {
    const binding = bindTrack(this, track, typed || track.clip.isPoseWeights, (strict) => {
      const found = super.bind(track, settings, strict)
      for (const feature of this.features) feature.bind?.(found, track, strict)
      return found
    })
    checkVertexAnimation(binding.routes, track.clip.name)
    return binding
  }
}
