import { InstancedBufferGeometry, Vector4 } from 'three'
import type { BufferGeometry, Camera, Material, Matrix4, Mesh, Scene, WebGLRenderer } from 'three'
import { concealFromBoxes } from '../instancing/conceal'
import type { DrawList } from '../instancing/draw-list'
import type { FloatTexture } from '../instancing/float-texture'
import { InstancedDraw } from '../instancing/instanced-draw'
import { MorphTexture } from '../instancing/morph-texture'
import { isWebGLRenderer, type AnyRenderer } from '../instancing/renderers'
import { PLACE_TEXELS, unusedList, type Shading } from '../instancing/shading'
import type { View } from '../instancing/view'
import { hasSecondSet } from '../meshes/eight-weights'
import { DepthOrder } from './depth-order'
import type { Origin } from './origin'

// The bits of a key's `flags`.
export const SKINNED = 1
export const MIRRORED = 2
export const TRANSPARENT = 4
export const RECEIVES_SHADOW = 8

/** What the instances of one draw call have in common. */
export interface DrawKey {
  geometry: BufferGeometry
  material: Material
  /** Its place in the mesh's list of materials, or -1. */
  slot: number
  flags: number
  morphs: number
  renderOrder: number
}

export const isSameKey = (a: DrawKey, b: DrawKey): boolean =>
  a.geometry === b.geometry &&
  a.material === b.material &&
  a.slot === b.slot &&
  a.flags === b.flags &&
  a.morphs === b.morphs &&
  a.renderOrder === b.renderOrder

/** One character's mesh, as a draw call sees it. */
export interface Drawn {
  /** The character's own, or its counterpart for a level's. */
  readonly mesh: Mesh
  readonly place: Matrix4
  /** Whether a view draws it. If so, its pose is in the texture afterwards. */
  isSeenBy(view: View): boolean
  /** Has it drawn by itself, until it finds another draw call. */
  leave(): void
  wake(): void
}

/** A mesh's place in a draw call. */
export interface Instance {
  readonly drawn: Drawn
  draw: BatchDraw | undefined
  /** Where its texels begin. */
  at: number
  /** In the draw call's list of instances. */
  index: number
}

function shadingOf({ geometry, flags, morphs }: DrawKey, records: FloatTexture): Shading {
  return {
    sampled: false,
    batched: true,
    sets: !(flags & SKINNED) ? 0 : hasSecondSet(geometry) ? 2 : 1,
    morphs,
    mirrored: (flags & MIRRORED) !== 0,
    follows: false,
    uniforms: {
      crowdList: unusedList(records),
      crowdRecords: records,
      crowdPlaces: records,
      crowdMorphs: new MorphTexture(geometry, morphs),
      crowdLayout: { value: new Vector4(1, 0, PLACE_TEXELS * 4, 0) },
      crowdFades: { value: flags & TRANSPARENT ? 1 : 0 },
    },
  }
}

/** Draws the meshes of a batch's characters that have one key. It outlives them, so that its shader does. */
export class BatchDraw extends InstancedDraw {
  readonly key: DrawKey
  readonly instances: Instance[] = []
  /** How many texels each instance has: its place and colours, then its alpha and morph weights. */
  readonly texels: number
  readonly #origin: Origin
  /** Missing unless it is transparent. */
  readonly #order: DepthOrder | undefined
  /** The kind of shadow map that each renderer's shader was made for, or -1 for none. */
  readonly #shadowTypes = new WeakMap<WebGLRenderer, number>()
  #lastView = -1

  constructor(key: DrawKey, records: FloatTexture, origin: Origin) {
    const { geometry, material, slot, flags, morphs, renderOrder } = key
    const materials = slot < 0 ? material : Object.assign([], { [slot]: material })
    super(new InstancedBufferGeometry(), geometry, shadingOf(key, records), {
      material: materials,
    })
    this.key = key
    this.#origin = origin
    this.#order = flags & TRANSPARENT ? new DepthOrder(this.instances) : undefined
    this.texels = PLACE_TEXELS + Math.ceil((1 + morphs) / 4)
    this.renderOrder = renderOrder
    this.receiveShadow = (flags & RECEIVES_SHADOW) !== 0
    this.frustumCulled = this.matrixAutoUpdate = this.matrixWorldAutoUpdate = false
    this.layers.enableAll()
    concealFromBoxes(this, () => this.instances[0]?.drawn.mesh)
  }

  enter(instance: Instance): void {
    instance.index = this.instances.push(instance) - 1
  }

  exit({ index }: Instance): void {
    const { instances } = this
    const last = instances.pop()!
    if (last.index !== index) instances[(last.index = index)] = last
    if (instances.length > 0) return
    this.removeFromParent()
    this.lists.free()
    this.shading.uniforms.crowdMorphs.dispose()
  }

  /** Stands it at the point that its instances are placed from, and takes in changes to its geometry. */
  follow(): void {
    const { geometry, key, matrixWorld } = this
    const origin = this.#origin.point
    matrixWorld.identity().setPosition(origin).elements[0] = this.isMirrored ? -1 : 1
    geometry.attributes = key.geometry.attributes
    geometry.index = key.geometry.index
    geometry.groups = key.geometry.groups
    if (!this.#order) return
    // three orders what is transparent by this, so it is right for a lone instance, and near the others.
    const mesh = this.#order.first
    const { center } = (mesh as Mesh & Pick<BufferGeometry, 'boundingSphere'>).boundingSphere!
    geometry.boundingSphere!.center.copy(center).applyMatrix4(mesh.matrixWorld).sub(origin).x *=
      matrixWorld.elements[0]
  }

  override onBeforeRender(renderer: AnyRenderer, scene: Scene, camera: Camera): void {
    if (isWebGLRenderer(renderer)) this.#followShadows(renderer)
    super.onBeforeRender(renderer, scene, camera)
  }

  override raycast(): void {}

  override free(): void {
    while (this.instances.length > 0) this.instances[0].drawn.leave()
    super.free()
  }

  protected listFor(view: View | undefined): DrawList | undefined {
    const { instances } = this
    if (!view || instances.length === 0) return undefined
    if (view.id === this.#lastView) view.renew()
    this.#lastView = view.id
    if (!view.isShadow) this.#order?.sort(view.camera)
    const list = this.lists.for(view.camera)
    const count = instances.length
    list.clear(count)
    for (let i = 0; i < instances.length; i++) {
      const { drawn, at } = instances[i]
      if (drawn.isSeenBy(view)) list.push(at)
    }
    // A modifier may have disposed of some, which moves others to places that the loop had passed.
    if (instances.length !== count) return this.listFor(view)
    if (view.isShadow) return list
    this.#order?.drawn(list)
    if (list.length > 0 && this.#origin.drawnBy(view.camera)) this.wake()
    return list
  }

  protected wake(): void {
    this.instances[0]?.drawn.wake()
  }

  /** When shadows change, materials are told by a traversal, which finds only the characters' tinted copies. */
  #followShadows(renderer: WebGLRenderer): void {
    const type = renderer.shadowMap.enabled ? renderer.shadowMap.type : -1
    const known = this.#shadowTypes.get(renderer)
    if (known === type) return
    this.#shadowTypes.set(renderer, type)
    const { material, key } = this
    if (known !== undefined) (Array.isArray(material) ? material[key.slot] : material).needsUpdate = true
  }
}
