import { Matrix4, Sphere, type Frustum, type Object3D } from 'three'
import { UpdateRate } from '../character/update-rate'
import type { CrowdSkeleton } from './crowd-skeleton'
import { FloatTexture, reserveAll } from '../instancing/float-texture'
import type { DrawList } from '../instancing/draw-list'
import { InstanceAttributes } from './instance-attributes'
import { RecordLayout } from './record-layout'

const matrix = /* @__PURE__ */ new Matrix4()
const sphere = /* @__PURE__ */ new Sphere()

/** What the two modes share: the textures that a crowd's meshes draw from, and the instances' bounds. */
export abstract class Instances {
  readonly skeleton: CrowdSkeleton
  /** The crowd's root. */
  readonly object: Object3D
  readonly layout: RecordLayout
  readonly attributes = new InstanceAttributes()
  /** Poses: one for each instance, or one for each frame of each clip. */
  readonly records = new FloatTexture()
  /** The clips that each instance plays, for a shader that samples. */
  readonly lookup = new FloatTexture()
  /** How the controllers stand, likewise. */
  readonly clocks = new FloatTexture()
  readonly textures = [this.records, this.attributes.texture, this.lookup, this.clocks]
  /** The instances that a camera or a shadow map has seen in this frame. */
  abstract readonly seen: DrawList
  /** Changes whenever the order of those, their places or their choice of parts may have. */
  version = 0
  /** How many clips the shader mixes for each instance. */
  slots = 0
  updateRate = new UpdateRate(Infinity)
  /** How far an instance can reach from its origin. */
  radius = Infinity
  /** Counts the changes after which no record is valid. */
  protected epoch = 0
  /** Whether the next draw starts a new list. */
  protected isFresh = true
  #layoutVersion = -1
  #restructures = -1

  constructor(skeleton: CrowdSkeleton, object: Object3D) {
    this.skeleton = skeleton
    this.object = object
    this.layout = new RecordLayout(skeleton)
  }

  get count(): number {
    return this.skeleton.instanceSet.count
  }

  /** How many instances a mesh draws now, at most. */
  get drawn(): number {
    return this.seen.length
  }

  /** Makes room for this many. */
  abstract reserve(count: number): void

  /** The controllers have been evaluated, for a frame or for a reader. */
  abstract update(isFrame: boolean): void

  /** The user has changed one instance's numbers; or, with `WHOLE`, maybe all. */
  abstract markChanged(instance: number): void

  /** Gets ready to draw what a frustum holds, or everything. Returns whether there is anything to draw. */
  abstract show(frustum: Frustum | undefined): boolean

  /** A sphere around an instance in any pose, in the crowd's space. It is valid until the next call. */
  sphereOf(instance: number): Sphere {
    sphere.center.set(0, 0, 0)
    sphere.radius = this.radius
    return sphere.applyMatrix4(matrix.fromArray(this.attributes.matrices.array, instance * 16))
  }

  dispose(): void {
    this.layout.dispose()
    for (const texture of [...this.textures, this.seen.texture]) texture.dispose()
  }

  /** Whether tracks, modifiers or meshes came or went since {@link takeStructure} was last called. */
  protected get isRestructured(): boolean {
    return this.layout.version !== this.#layoutVersion || this.skeleton.restructures !== this.#restructures
  }

  /** Returns whether the textures have lost what they held. After a refusal they have, so it all starts again. */
  protected reserveTextures(...needs: [texture: FloatTexture, texels: number][]): boolean {
    try {
      return reserveAll(...needs)
    } catch (error) {
      this.#layoutVersion = -1
      throw error
    }
  }

  /** Returns whether there was any change to take. */
  protected takeStructure(): boolean {
    if (!this.isRestructured) return false
    this.#layoutVersion = this.layout.version
    this.#restructures = this.skeleton.restructures
    this.radius = this.layout.measureRadius()
    this.epoch++
    return true
  }
}
