import type { AnimationClip, Bone, Camera, Group, Object3D } from 'three'
import type { Binding } from '../../core/animator'
import type { Route } from '../../core/blending/value'
import type { Channel, Clip } from '../../core/clip'
import type { Director } from '../../core/director'
import { checkChoice, SinewError } from '../../core/errors'
import { Skeleton } from '../../core/skeleton'
import type { Controller } from '../../core/time/controller'
import type { Track, TrackSettings } from '../../core/track'
import { unknownName } from '../../core/unknown-name'
import type { Placement } from '../constraints/placement'
import { asClip } from '../model/from-animation-clip'
import type { Model } from '../model/model'
import { checkVertexAnimation } from '../properties/property-routes'
import { CharacterObject } from './character-object'
import { Display } from './display'
import { LiveBones } from './live-bones'
import { Pace } from './pace'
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
  /** See {@link Character.fullRateDistance}. */
  fullRateDistance?: number
}

/** One animated copy of a model. It owns its controllers and its palettes, and shares everything else. */
export class Character<ClipName extends string = string, BoneName extends string = string> extends Skeleton<
  ClipSource<ClipName>,
  BoneName
> {
  /** What it was made from, which other characters may share. */
  readonly model: Model<ClipName, BoneName>
  /** Add this to the scene, and move it as any group. Its space is model space. */
  readonly object: Group
  /** @internal */
  readonly display: Display
  /** @internal True while it reads its inputs. */
  isUpdating = false
  /** @internal There once it has had a rule that reads the scene. */
  placement: Placement | undefined = undefined
  /** Whether the values were skipped because it is hidden. */
  #skipped = false
  #visibility: Visibility | undefined = undefined
  #poseOffsets: PoseOffsets | undefined = undefined

  /** @internal */
  constructor(
    model: Model<ClipName, BoneName>,
    director: Director,
    { skinning = 'gpu', fullRateDistance = Infinity }: CharacterOptions = {},
    object = new CharacterObject(),
  ) {
    checkChoice('skinning', skinning, ['gpu', 'cpu'])
    const pace = fullRateDistance === Infinity ? undefined : new Pace(fullRateDistance)
    super(model.rig, director)
    this.model = model
    this.object = object
    this.display = new Display(this.untyped, object, skinning === 'cpu')
    this.display.pace = pace
    for (const { node, object, skin } of model.parts) this.display.addPart(node, object, skin)
    if (model.hasFadedNodes) this.visibility.tick()
    for (const constraint of model.constraints?.(this.untyped) ?? []) this.addConstraint(constraint)
  }

  /** Its own copy of the camera that the file says to look through, or else of the file's first. */
  get camera(): Camera | undefined {
    const cameras = this.display.parts.filter((part) => 'isCamera' in part.object)
    return (cameras.find((part) => part.source === this.model.activeCamera) ?? cameras[0])?.object as
      Camera | undefined
  }

  /**
   * Beyond this distance from the camera it is drawn in a new pose less often: up to twice it, on every second
   * frame, and so on down to every eighth. Reads stay exact. Default Infinity.
   */
  get fullRateDistance(): number {
    return this.display.pace?.distance ?? Infinity
  }

  set fullRateDistance(distance: number) {
    if (distance === this.fullRateDistance) return
    this.display.pace = distance === Infinity ? undefined : new Pace(distance)
    this.restructure()
  }

  /** A scene node that follows a bone and is hidden with it, made when first asked for. Add things to it; don't move it. */
  bone(name: BoneName | number): Object3D {
    this.checkAlive()
    const liveBones = (this.display.liveBones ??= new LiveBones(this.display))
    const handle = liveBones.handle(this.rig.indexOf(name))
    if (this.#visibility) liveBones.hideWith(this.#visibility)
    return handle
  }

  /** Real three.js bones, one for each of the rig's, kept up to date from now on: for helpers and physics. */
  threeBones(): readonly Bone[] {
    this.checkAlive()
    return (this.display.liveBones ??= new LiveBones(this.display)).tree()
  }

  /** Its own node or controller with an M3G user id. Throws `unknown-id` if there is none. */
  find<Found extends Object3D | Controller = Object3D | Controller>(userId: number): Found {
    const node = this.model.nodes.findIndex((each) => each.userData.userId === userId)
    const found =
      node >= 0
        ? (this.display.parts.find((part) => part.node === node)?.object ?? this.bone(node))
        : this.model.clips.map((clip) => clip.findController(userId, this)).find(Boolean)
    if (found) return found as Found
    throw new SinewError(
      'unknown-id',
      `"${this.model.name}" has no node or controller with the user id ${userId}.`,
    )
  }

  /** The channels of the model's clips that animate a node, given by name, by index or as one of its own objects. */
  tracksOf(node: BoneName | number | Object3D): Channel[] {
    const { parts, liveBones } = this.display
    const named =
      typeof node === 'object'
        ? (parts.find((part) => part.object === node)?.node ?? liveBones?.boneOf(node) ?? node.name)
        : node
    const index = this.rig.indexOf(named)
    const targets = ({ target }: Channel): boolean => target !== undefined && this.rig.find(target) === index
    return this.model.clips.flatMap((clip) => clip.authoredChannels.filter(targets))
  }

  /** Adds named poses and morph targets, each by its influence. Influences add up, and are never normalised. */
  blendPoses(
    weights: PoseInfluences,
    settings: Pick<TrackSettings, 'poses' | 'layer'> & { controller?: Controller } = {},
  ): PoseWeights {
    const known = [...Object.keys(settings.poses ?? {}), ...this.model.poseNames]
    const unknown = Object.keys(weights).find((name) => !known.includes(name))
    if (unknown !== undefined) throw unknownName('pose', unknown, `"${this.model.name}"`, known)
    const blend = new PoseWeights(weights, this.director.clock)
    const track = this.addTrack({ ...settings, clip: blend.clip })
    blend.remove = () => track.remove()
    return blend
  }

  /**
   * The morphed and skinned vertices in model space: one array for each mesh under `object`, in traversal order.
   * Pass an earlier result to have its arrays reused.
   */
  vertexPositions(reuse: Float32Array[] = []): Float32Array[] {
    this.checkAlive()
    this.placement?.recheck()
    return vertexPositions(this.untyped, reuse)
  }

  /** Takes it off the stage and out of the scene, and frees its kernel memory and textures. */
  override dispose(): void {
    if (this.disposed) return
    this.release()
    this.object.removeFromParent()
  }

  /** @internal Disposes of all but the root object, which React may own. */
  release(): void {
    for (const track of this.tracks) track.remove()
    // A track that was refused half way may have left some.
    this.#poseOffsets?.prune()
    this.display.dispose()
    super.dispose()
  }

  /** @internal */
  get untyped(): Character {
    return this as unknown as Character
  }

  /** @internal */
  get visibility(): Visibility {
    if (!this.#visibility) this.addConstraint((this.#visibility = new Visibility(this.untyped)))
    return this.#visibility
  }

  /** @internal */
  get poseOffsets(): PoseOffsets {
    if (!this.#poseOffsets) this.addConstraint((this.#poseOffsets = new PoseOffsets(this.workspace)))
    return this.#poseOffsets
  }

  /** @internal Whether {@link catchUp} has anything to do. */
  get isBehind(): boolean {
    return this.#skipped || this.hasEdits
  }

  /** @internal Evaluates what was skipped or has been changed since the last frame. */
  catchUp(): void {
    if (this.isUpdating) return
    this.refresh()
    if (this.#skipped) this.#evaluate(true)
  }

  /** @internal */
  override solveForReading(): void {
    this.checkAlive()
    this.catchUp()
    this.placement?.recheck()
    if (this.workspace.owner !== this) this.solve(this.workspace.allBones)
  }

  /** @internal */
  override invalidate(): void {
    super.invalidate()
    this.display.stale = true
  }

  /** @internal */
  override restructure(): void {
    super.restructure()
    this.display.sight.loose = undefined
  }

  /** @internal */
  override removeTrack(track: Track): void {
    this.#visibility?.restoreOpacity()
    super.removeTrack(track)
    this.#poseOffsets?.prune()
  }

  /** @internal */
  override toClip(clip: ClipSource<ClipName> | string, settings: TrackSettings): Clip {
    if (typeof clip === 'object' && clip !== null) return super.toClip(asClip(clip), settings)
    return this.model.clip(clip as ClipName).instanceFor(this)
  }

  /** @internal */
  override update(isFrame: boolean): void {
    this.isUpdating = true
    try {
      super.update(isFrame)
    } finally {
      this.isUpdating = false
    }
    if (!isFrame) return
    this.display.sight.endFrame(this.display)
    if (this.display.pace) this.display.keepPace(this.display.pace)
    if (!this.#skipped) this.display.poseIfShown()
  }

  /** @internal */
  protected override apply(edited: boolean): void {
    if (this.display.isShown) this.#evaluate(edited || this.#skipped)
    else this.#skipped = true
  }

  /** @internal */
  protected override inverseBindOf(bone: number): Float64Array {
    const skin = this.display.palettes.find((palette) => palette.skin.joints.includes(bone))?.skin
    return skin?.inverseBinds.subarray(skin.joints.indexOf(bone) * 16) ?? super.inverseBindOf(bone)
  }

  /** @internal */
  protected override route(node: number, channel: Channel, settings: TrackSettings, typed: boolean): Route[] {
    return routeChannel(this.untyped, node, channel, settings, typed)
  }

  /** @internal */
  protected override bind(track: Track, settings: TrackSettings, typed: boolean): Binding {
    const binding = super.bind(track, settings, typed)
    checkVertexAnimation(binding.routes, track.clip.name)
    return binding
  }

  #evaluate(edited: boolean): void {
    const { isUpdating } = this
    this.#skipped = false
    this.isUpdating = true
    this.#visibility?.restoreOpacity()
    try {
      super.apply(edited)
    } finally {
      this.isUpdating = isUpdating
    }
  }
}
