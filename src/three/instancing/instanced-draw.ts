import {
  Mesh,
  type BufferGeometry,
  type Camera,
  type InstancedBufferGeometry,
  type Object3D,
  type Scene,
} from 'three'
import { warn } from '../../core/logger'
import { isShadowPass } from '../character/update-rate'
import { drawStandIns, standIns } from '../meshes/stand-ins'
import { CameraLists, type DrawList } from './draw-list'
import type { FloatTexture } from './float-texture'
import { MaterialVariants } from './material-variants'
import { loadNodeSupport } from './node-support'
import { isWebGLRenderer, textureLimit, type AnyRenderer } from './renderers'
import type { Shading } from './shading'
import { SharedBuffers } from './shared-geometry'
import { View } from './view'

/** Draws many posed copies of one mesh in one call. Crowds and batches say which, for each view. */
export abstract class InstancedDraw<
  Geometry extends InstancedBufferGeometry = InstancedBufferGeometry,
> extends Mesh<Geometry> {
  protected readonly shading: Shading
  protected readonly lists = new CameraLists()
  readonly #textures: FloatTexture[]
  readonly #buffers: SharedBuffers
  readonly #variants: MaterialVariants
  #isShadow = false
  /** The last picture's list. WebGPURenderer may draw shadow maps between preparing a mesh and drawing it. */
  #pictured: DrawList | undefined = undefined

  /** `geometry` gets the buffers of `shape`. It draws with its own version of whatever material `source` has. */
  constructor(geometry: Geometry, shape: BufferGeometry, shading: Shading, source: Pick<Mesh, 'material'>) {
    super(geometry, [])
    const { crowdRecords, crowdPlaces, crowdLookup, crowdClocks, crowdMorphs } = shading.uniforms
    this.shading = shading
    // Otherwise WebGPURenderer shares an override material's shader, with its textures, among similar meshes.
    this.count = 2
    this.#textures = [crowdRecords, crowdPlaces, crowdLookup ?? [], crowdClocks ?? [], crowdMorphs].flat()
    this.#buffers = new SharedBuffers(geometry, shape, () => crowdMorphs.dispose())
    this.#variants = new MaterialVariants(shading)
    this.#variants.forward(this, source)
    standIns.set(geometry, (material, object, renderer) => {
      // Another mesh has borrowed the geometry, as drei's <Clone> does. It stands elsewhere, so nothing is culled.
      if (object !== this) this.#prepare(renderer, undefined)
      return this.#variants.standInFor(material)
    })
  }

  /** The instances to draw, with their poses written. With no view, all of them. */
  protected abstract listFor(view: View | undefined): DrawList | undefined

  /** Asks a canvas that draws on demand for another frame. */
  protected abstract wake(): void

  /** Whether it is scaled by -1 in x, for three to turn its faces. */
  get isMirrored(): boolean {
    return this.shading.mirrored
  }

  override onBeforeRender(renderer: AnyRenderer, scene: Scene, camera: Camera): void {
    this.#prepare(renderer, View.of(renderer, camera, isShadowPass(scene) ? undefined : camera))
  }

  override onAfterRender(): void {
    if (this.#isShadow) this.#use(this.#pictured)
  }

  override onBeforeShadow(renderer: AnyRenderer, _: Object3D, camera: Camera, shadowCamera: Camera): void {
    // WebGPURenderer goes on to call `onBeforeRender`.
    if (isWebGLRenderer(renderer)) this.#prepare(renderer, View.of(renderer, shadowCamera, camera))
  }

  /** From now on its materials are for WebGPURenderer too. Call it once the support has loaded. */
  useNodes(): void {
    this.#variants.useNodes()
  }

  free(): void {
    this.removeFromParent()
    this.#variants.dispose()
    this.lists.free()
    // A mesh that has borrowed its geometry draws nothing from now on.
    this.geometry.instanceCount = 0
    standIns.delete(this.geometry)
    this.shading.uniforms.crowdMorphs.dispose()
    this.#buffers.free()
  }

  #prepare(renderer: AnyRenderer, view: View | undefined): void {
    const list = this.listFor(view)
    const isReady = list !== undefined && this.#upload(renderer, list)
    if (isReady && list.length > 0) this.#buffers.drawnBy(renderer)
    this.#isShadow = view?.isShadow === true
    if (!this.#isShadow) this.#pictured = isReady ? list : undefined
    this.#use(isReady ? list : undefined)
  }

  /** Returns whether the renderer can draw it. */
  #upload(renderer: AnyRenderer, { texture }: DrawList): boolean {
    if (isWebGLRenderer(renderer)) drawStandIns(renderer)
    else if (!this.#variants.hasNodes) return this.#fetchNodes()

    const textures = this.#textures
    this.shading.uniforms.crowdMorphs.follow(this.geometry)
    let changed = texture.flush(renderer) || texture.value !== this.shading.uniforms.crowdList.value
    for (let i = 0; i < textures.length; i++) {
      if (textures[i].width > textureLimit(renderer)) return this.#warnOfSize()
      if (textures[i].flush(renderer)) changed = true
    }
    // Between the faces of a point light's shadow nothing else makes three look at the textures again.
    if (changed && isWebGLRenderer(renderer)) renderer.state.useProgram(null!)
    return true
  }

  #use(list: DrawList | undefined): void {
    this.geometry.instanceCount = list?.length ?? 0
    if (!list) return
    const { crowdList } = this.shading.uniforms
    crowdList.value = list.texture.value
    crowdList.width = list.texture.width
  }

  #fetchNodes(): false {
    loadNodeSupport().then(
      () => {
        this.useNodes()
        this.wake()
      },
      (error: unknown) =>
        warn(`Crowds and batches are not drawn, because their WebGPU code did not load: ${String(error)}`),
    )
    return false
  }

  #warnOfSize(): false {
    const way = 'Split it up, or use the "sampled" mode'
    warn(`A crowd does not fit this device's largest texture, and "${this.name}" is not drawn. ${way}.`)
    return false
  }
}
