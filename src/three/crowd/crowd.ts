import { Group, type Color, type Matrix4, type Mesh, type Object3D } from 'three'
import type { PlayOptions } from '../../core/animator'
import type { Director } from '../../core/director'
import { checkChoice, SinewError } from '../../core/errors'
import type { MatrixOut } from '../../core/skeleton'
import type { Controller } from '../../core/time/controller'
import { isPerInstance } from '../../core/time/input'
import type { Track, TrackOptions } from '../../core/track'
import type { Character, ClipSource } from '../character/character'
import { Pace } from '../character/pace'
import type { PoseWeights } from '../character/pose-weights'
import type { Model } from '../model/model'
import { Actor } from './actor'
import { checkCount, type CrowdOptions, type CrowdSettings } from './crowd-options'
import { loadNodeSupport } from './draw/node-support'
import { isWebGLRenderer, type AnyRenderer } from './draw/renderers'
import type { Instances } from './instances'
import { PosedInstances } from './posed-instances'
import { SampledInstances } from './sampled-instances'
import { Fades, type FadeOptions } from './time/fades'
import { Wardrobe } from './wardrobe'

export type { CrowdOptions, CrowdSettings }

/**
 * Many copies of a model, each animated by itself, in one draw call for each mesh.
 *
 * @example
 * const herd = stage.spawnCrowd(model, 2000, { matrices })
 * scene.add(herd.object)
 * herd.play('Walk', { offset: phases })
 */
export class Crowd<ClipName extends string = string, BoneName extends string = string> {
  /** What every instance is a copy of. */
  readonly model: Model<ClipName, BoneName>
  /** Add this to the scene. The instances' matrices are relative to it. */
  readonly object: Group
  /** The `mode` that it was made with. See {@link CrowdOptions}. */
  readonly mode: 'posed' | 'sampled'
  /** @internal */
  readonly actor: Actor
  /** @internal */
  readonly instances: Instances
  /** @internal */
  readonly fades: Fades
  readonly #wardrobe: Wardrobe

  /** @internal */
  constructor(
    model: Model<ClipName, BoneName>,
    director: Director,
    count: number,
    options: CrowdOptions = {},
    object = new Group(),
  ) {
    checkCount('count', count)
    this.mode = checkChoice("A crowd's mode", options.mode ?? 'posed', ['posed', 'sampled'])
    this.model = model
    this.object = object
    this.actor = new Actor(model as Model, director, this)
    this.instances = new (this.mode === 'posed' ? PosedInstances : SampledInstances)(this.actor, object)
    this.#wardrobe = new Wardrobe(this.instances, this.mode === 'sampled')
    this.fades = new Fades(this.actor)
    try {
      this.#wardrobe.update()
      this.set({ ...options, count })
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
    return this.instances.placements.matrices.array
  }

  /** 3 numbers for each instance. The crowd's own array is replaced when the count outgrows it. */
  get colors(): Float32Array {
    return this.instances.placements.colors.array
  }

  /** The meshes that draw it. Set their `material`, `visible`, `castShadow` and `receiveShadow` as usual. */
  get meshes(): readonly Mesh[] {
    if (!this.actor.disposed) this.#wardrobe.update()
    return this.#wardrobe.meshes
  }

  /** Changes the settings that are given, all together. If one is wrong it throws, and nothing changes. */
  set({
    count = this.count,
    matrices,
    colors,
    capacity = 0,
    fullRateDistance,
  }: CrowdSettings & { count?: number }): void {
    const { instances, actor } = this
    const { placements } = instances
    actor.checkAlive()
    checkCount('count', count)
    checkCount('capacity', capacity)
    placements.matrices.check(matrices, count)
    placements.colors.check(colors, count)
    if (fullRateDistance !== undefined) instances.pace = new Pace(fullRateDistance)
    instances.reserve(Math.max(count, capacity))
    placements.matrices.set(matrices, Math.max(count, capacity))
    placements.colors.set(colors, Math.max(count, capacity))
    actor.schedule.count = count
    actor.schedule.arrange()
    this.markChanged()
  }

  /** Plays a clip with a new controller. `weight`, `speed`, `offset`, `start` and `time` take Float32Arrays too. */
  play(clip: ClipSource<ClipName>, options: PlayOptions = {}): Controller {
    for (const [name, value] of Object.entries(options)) {
      if (!isPerInstance(value) || value.length >= this.count) continue
      const fix = `Give one for each of the ${this.count} instances`
      throw new SinewError('invalid-value', `A crowd's "${name}" has ${value.length} numbers. ${fix}.`)
    }
    return this.actor.play(clip, options)
  }

  /** Adds a clip, or one property's sequence, as on a character. */
  addTrack(options: TrackOptions<ClipSource<ClipName>>): Track {
    return this.actor.addTrack(options)
  }

  /** Adds named poses and morph targets, as on a character. An influence may be a Float32Array. */
  blendPoses(...args: Parameters<Character['blendPoses']>): PoseWeights {
    return this.actor.blendPoses(...args)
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

  /** Says that you wrote to its arrays, for one instance or for all. A sampled crowd, or a sleeping canvas, needs this. */
  markChanged(instance?: number): void {
    if (instance !== undefined) this.#check(instance)
    this.actor.director.clock.edit()
    this.instances.markChanged(instance)
  }

  /** A node for props: every instance carries the meshes that you add to it. It is in no scene. */
  bone(name: BoneName | number): Object3D {
    return this.actor.bone(name)
  }

  /** A bone's current matrix in an instance's model space, whether or not it is in view. Returns `out`. */
  boneMatrix<Out extends MatrixOut>(instance: number, bone: BoneName | number, out: Out): Out {
    const { actor } = this
    const index = actor.rig.indexOf(bone)
    this.#check(instance)
    actor.refresh()
    actor.select(instance)
    actor.invalidate()
    actor.boneMatrix(index, out)
    actor.restore()
    return out
  }

  /**
   * Fetches what a WebGPURenderer needs to draw crowds. The first draw does that too, so wait for this only if
   * the very first frame matters.
   */
  async prepare(renderer: AnyRenderer): Promise<void> {
    if (isWebGLRenderer(renderer)) return
    await loadNodeSupport()
    for (const mesh of this.#wardrobe.meshes) mesh.useNodes()
  }

  /** Takes it off the stage and out of the scene, and frees its memory and textures. */
  dispose(): void {
    this.release()
    this.object.removeFromParent()
  }

  /** @internal Disposes of all but the root object, which React may own. */
  release(): void {
    if (this.actor.disposed) return
    this.#wardrobe.dispose()
    this.instances.dispose()
    this.actor.release()
  }

  /** @internal */
  advance(isFrame: boolean): void {
    this.#wardrobe.update()
    this.instances.advance(isFrame)
  }

  /** Wakes the canvas, but announces no edit: no pose is out of date. */
  #redraw(instance: number): void {
    this.actor.director.clock.onEdit?.()
    this.instances.markChanged(instance)
  }

  #check(instance: number): number {
    this.actor.checkAlive()
    if (Number.isInteger(instance) && instance >= 0 && instance < this.count) return instance
    throw new SinewError(
      'invalid-value',
      `There is no instance ${instance} in a crowd of ${this.count}. They count from 0.`,
    )
  }
}
