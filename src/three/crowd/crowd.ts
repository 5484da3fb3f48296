import type { Color, Group, Matrix4, Mesh, Object3D } from 'three'
import type { HumanBone } from '../../core/humanoid/human-bones'
import type { PlayOptions } from '../../core/animator'
import type { Director } from '../../core/director'
import { checkChoice, SinewError } from '../../core/errors'
import type { Modifier } from '../../core/modifiers/modifier'
import type { MatrixOut } from '../../core/skeleton'
import { checkInstance } from '../../core/time/check-instance'
import type { Controller } from '../../core/time/controller'
import { isPerInstance } from '../../core/time/input'
import { WHOLE } from '../../core/time/moment'
import type { Track, TrackOptions } from '../../core/track'
import type { Character, ClipSource } from '../character/character'
import { UpdateRate } from '../character/update-rate'
import type { PoseWeights } from '../character/pose-weights'
import { bindLevels, checkLevels } from '../instancing/levels'
import type { Model } from '../model/model'
import { CrowdObject } from './crowd-object'
import { CrowdSkeleton } from './crowd-skeleton'
import { checkCount, type CrowdOptions, type CrowdSettings } from './crowd-options'
import { loadNodeSupport } from '../instancing/node-support'
import { isWebGLRenderer, type AnyRenderer } from '../instancing/renderers'
import type { Instances } from './instances'
import { checkChoices } from './part-choices'
import { PosedInstances } from './posed-instances'
import { SampledInstances } from './sampled-instances'
import { FadeTo, type FadeOptions } from './time/fade-to'
import { InstancedMeshes } from './instanced-meshes'

export type { CrowdOptions, CrowdSettings }

/**
 * Many copies of a model, each animated by itself, in one draw call for each mesh.
 *
 * @example
 * const herd = stage.spawnCrowd(model, 2000, { matrices })
 * scene.add(herd.object)
 * herd.play('Walk', { offset: phases })
 */
export class Crowd<
  ClipName extends string = string,
  BoneName extends string = string,
  PartName extends string = string,
> {
  /** What every instance is a copy of. */
  readonly model: Model<ClipName, BoneName, PartName>
  /** Add this to the scene. The instances' matrices are relative to it. */
  readonly object: Group
  /** The `mode` that it was made with. See {@link CrowdOptions}. */
  readonly mode: 'posed' | 'sampled'
  /** @internal */
  readonly skeleton: CrowdSkeleton
  /** @internal */
  readonly instances: Instances
  /** @internal */
  readonly fades: FadeTo
  readonly #meshes: InstancedMeshes

  /** @internal */
  constructor(
    model: Model<ClipName, BoneName, PartName>,
    director: Director,
    count: number,
    options: CrowdOptions<PartName> = {},
    object = new CrowdObject(),
  ) {
    checkCount('count', count)
    this.mode = checkChoice("A crowd's mode", options.mode ?? 'posed', ['posed', 'sampled'])
    this.model = model
    this.object = object
    this.skeleton = new CrowdSkeleton(model as Model, director, this)
    this.fades = new FadeTo(this.skeleton)
    try {
      this.instances = new (this.mode === 'posed' ? PosedInstances : SampledInstances)(this.skeleton, object)
      this.#meshes = new InstancedMeshes(this.instances)
      this.#meshes.update()
      this.set({ ...options, count })
      object.listMeshes = () => {
        if (!this.skeleton.isUpdating && !this.skeleton.disposed) this.#meshes.update()
      }
    } catch (error) {
      this.release()
      throw error
    }
  }

  /** How many instances there are. Those that stay keep their state when it changes. */
  get count(): number {
    return this.instances.count
  }

  set count(count: number) {
    this.set({ count })
  }

  /** 16 numbers for each instance. The crowd's own array is replaced when the count outgrows it. */
  get matrices(): Float32Array {
    return this.instances.attributes.matrices.array
  }

  /** 3 numbers for each instance. The crowd's own array is replaced when the count outgrows it. */
  get colors(): Float32Array {
    return this.instances.attributes.colors.array
  }

  /** 3 numbers for each instance. The crowd's own array is replaced when the count outgrows it. */
  get emissives(): Float32Array {
    return this.instances.attributes.emissives.array
  }

  /** The meshes that draw it. Set their `material`, `visible`, `castShadow` and `receiveShadow` as usual. */
  get meshes(): readonly Mesh[] {
    if (!this.skeleton.disposed) this.#meshes.update()
    return this.#meshes.meshes
  }

  /** Changes the settings that are given, all together. If one is wrong it throws, and nothing changes. */
  set({
    count = this.count,
    matrices,
    colors,
    emissives,
    parts,
    levels,
    capacity = 0,
    fullRateDistance,
  }: CrowdSettings<PartName> & { count?: number }): void {
    const { instances, skeleton } = this
    const { attributes } = instances
    skeleton.checkAlive()
    checkCount('count', count)
    checkCount('capacity', capacity)
    attributes.matrices.check(matrices, count)
    attributes.colors.check(colors, count)
    attributes.emissives.check(emissives, count)
    const choices = parts === undefined ? this.#meshes.choices : { ...parts }
    checkChoices(choices, count)
    const levelMeshes = levels === undefined ? undefined : bindLevels(skeleton, checkLevels(levels ?? []))
    const updateRate =
      fullRateDistance === undefined ? instances.updateRate : new UpdateRate(fullRateDistance)
    instances.reserve(Math.max(count, capacity))
    instances.updateRate = updateRate
    attributes.matrices.set(matrices, Math.max(count, capacity))
    attributes.colors.set(colors, Math.max(count, capacity))
    attributes.emissives.set(emissives, Math.max(count, capacity))
    if (parts !== undefined) this.#meshes.setChoices(choices)
    if (levelMeshes) this.#meshes.setLevels(levelMeshes)
    this.fades.truncate(count)
    skeleton.resize(count)
    this.markChanged()
  }

  /** Plays a clip with a new controller. `weight`, `speed`, `offset`, `start` and `time` take Float32Arrays too. */
  play(clip: ClipSource<ClipName>, options: PlayOptions = {}): Controller {
    for (const [name, value] of Object.entries(options)) {
      if (!isPerInstance(value) || value.length >= this.count) continue
      const fix = `Give one for each of the ${this.count} instances`
      throw new SinewError('invalid-value', `A crowd's "${name}" has ${value.length} numbers. ${fix}.`)
    }
    return this.skeleton.play(clip, options)
  }

  /** Adds a clip, or one property's sequence, as on a character. */
  addTrack(options: TrackOptions<ClipSource<ClipName>>): Track {
    return this.skeleton.addTrack(options)
  }

  /** Adds named poses and morph targets, as on a character. An influence may be a Float32Array. */
  blendPoses(...args: Parameters<Character['blendPoses']>): PoseWeights {
    return this.skeleton.blendPoses(...args)
  }

  /** Adds a step of your own, as on a character. It runs for each instance, which `pose.instance` names. */
  addModifier(modifier: Modifier<BoneName>): () => void {
    return this.skeleton.addModifier(modifier as Modifier)
  }

  /** Cross-fades one instance from all that it plays, layers apart, to a clip. An interrupted fade does not jump. */
  fadeTo(instance: number, clip: ClipSource<ClipName>, options: FadeOptions = {}): void {
    this.fades.start(this.#check(instance), clip, options)
    this.instances.markChanged(instance)
  }

  /** Writes one instance's matrix to {@link matrices}. */
  setMatrixAt(instance: number, matrix: Matrix4): void {
    matrix.toArray(this.matrices, this.#check(instance) * 16)
    this.#redraw(instance)
  }

  /** Writes one instance's colour to {@link colors}. */
  setColorAt(instance: number, color: Color): void {
    color.toArray(this.colors, this.#check(instance) * 3)
    this.#redraw(instance)
  }

  /** Writes one instance's emissive colour to {@link emissives}. */
  setEmissiveAt(instance: number, color: Color): void {
    color.toArray(this.emissives, this.#check(instance) * 3)
    this.#redraw(instance)
  }

  /** Says that you wrote to its arrays, for one instance or for all. A sampled crowd, or a sleeping canvas, needs this. */
  markChanged(instance?: number): void {
    if (instance !== undefined) this.#check(instance)
    this.skeleton.edit()
    this.instances.markChanged(instance ?? WHOLE)
  }

  /** A node for props: every instance carries the meshes that you add to it. It is in no scene. */
  bone(name: BoneName | HumanBone | number): Object3D {
    return this.skeleton.bone(name)
  }

  /**
   * What draws one of the model's meshes, or an outfit's, on every instance; for a node, a group of the meshes below
   * it. Its material inherits from the model's, whose colours every copy shares: assign another rather than change them.
   */
  part(name: PartName): Object3D {
    const found = this.skeleton.findPart(name)
    this.#meshes.update()
    return this.#meshes.parts.objectOf(found, this.#meshes.draws)
  }

  /** A bone's current matrix in an instance's model space, whether or not it is in view. Returns `out`. */
  boneMatrix<Out extends MatrixOut>(instance: number, bone: BoneName | HumanBone | number, out: Out): Out {
    const { skeleton } = this
    const index = skeleton.rig.indexOf(bone)
    this.#check(instance)
    if (skeleton.stack?.solve.isOpen && skeleton.stack.solve.moment.instance !== instance) {
      const cause = `Instance ${instance} was read while another was being posed`
      throw new SinewError('unsupported', `${cause}. Read it before the frame, and keep what you need.`)
    }
    skeleton.refresh()
    skeleton.evaluate(skeleton.momentOf(this.#check(instance)))
    return skeleton.boneMatrix(index, out)
  }

  /**
   * Fetches what a WebGPURenderer needs to draw crowds. The first draw does that too, so wait for this only if
   * the very first frame matters.
   */
  async prepare(renderer: AnyRenderer): Promise<void> {
    if (isWebGLRenderer(renderer)) return
    await loadNodeSupport()
    for (const draw of this.#meshes.draws) draw.useNodes()
  }

  /** Takes it off the stage and out of the scene, and frees its memory and textures. */
  dispose(): void {
    this.release()
    this.object.removeFromParent()
  }

  /** @internal Disposes of all but the root object, which React may own. */
  release(): void {
    // Open windows exit first, since their listeners may read the crowd or dispose of it.
    for (const track of this.skeleton.tracks) track.remove()
    if (this.skeleton.disposed) return
    // Either may be missing, if there was no memory to make it.
    this.#meshes?.dispose()
    this.instances?.dispose()
    this.skeleton.release()
  }

  /** @internal */
  prune(): void {
    this.fades.prune()
  }

  /** @internal */
  update(isFrame: boolean): void {
    this.#meshes.update()
    if (isFrame) this.#meshes.warnOfFaults()
    this.instances.update(isFrame)
  }

  /** Wakes the canvas, but announces no edit: no pose is out of date. */
  #redraw(instance: number): void {
    this.skeleton.director.clock.onEdit?.()
    this.instances.markChanged(instance)
  }

  #check(instance: number): number {
    this.skeleton.checkAlive()
    return checkInstance(instance, this.count)
  }
}
