import { Matrix4, Sphere, type Frustum, type Object3D } from 'three'
import { Pace } from '../character/pace'
import type { Actor } from './actor'
import { FloatTexture } from './draw/float-texture'
import { Placements } from './placements'
import { RecordLayout } from './record-layout'

const matrix = /* @__PURE__ */ new Matrix4()
const sphere = /* @__PURE__ */ new Sphere()

/** What the two modes share: the textures that a crowd's meshes draw from, and the instances' bounds. */
export abstract class Instances {
  readonly actor: Actor
  /** The crowd's root. */
  readonly object: Object3D
  readonly layout: RecordLayout
  readonly placements = new Placements()
  /** Poses: one for each instance, or one for each frame of each clip. */
  readonly records = new FloatTexture()
  /** Which record an instance draws from: the list of those in view, or the clips that each one plays. */
  readonly lookup = new FloatTexture()
  /** How the controllers stand, for a shader that samples. */
  readonly clocks = new FloatTexture()
  readonly textures = [this.records, this.placements.texture, this.lookup, this.clocks]
  /** How many clips the shader mixes for each instance. */
  slots = 0
  pace = new Pace(Infinity)
  /** How far an instance can reach from its origin. */
  radius = Infinity
  /** Counts the changes after which no record is valid. */
  protected epoch = 0
  #layoutVersion = -1
  #restructures = -1

  constructor(actor: Actor, object: Object3D) {
    this.actor = actor
    this.object = object
    this.layout = new RecordLayout(actor)
  }

  get count(): number {
    return this.actor.schedule.count
  }

  /** How many instances a mesh draws now. */
  abstract get drawn(): number

  /** Makes room for this many. */
  abstract reserve(count: number): void

  /** The controllers have been evaluated, for a frame or for a reader. */
  abstract advance(isFrame: boolean): void

  /** The user has changed one instance's numbers; or, with none named, maybe all. */
  abstract markChanged(instance?: number): void

  /** Gets ready to draw what a frustum holds, or everything. Returns whether there is anything to draw. */
  abstract show(frustum: Frustum | undefined): boolean

  /** A sphere around an instance in any pose, in the crowd's space. It is valid until the next call. */
  sphereOf(instance: number): Sphere {
    sphere.center.set(0, 0, 0)
    sphere.radius = this.radius
    return sphere.applyMatrix4(matrix.fromArray(this.placements.matrices.array, instance * 16))
  }

  dispose(): void {
    this.layout.dispose()
    for (const texture of this.textures) texture.dispose()
  }

  /** Whether tracks, rules or meshes came or went since this was last asked. */
  protected wasRestructured(): boolean {
    const { actor, layout } = this
    if (layout.version === this.#layoutVersion && actor.restructures === this.#restructures) return false
    this.#layoutVersion = layout.version
    this.#restructures = actor.restructures
    this.radius = layout.measureRadius()
    this.epoch++
    return true
  }
}
