import {
  Frustum,
  Matrix4,
  Vector4,
  VSMShadowMap,
  type Camera,
  type CoordinateSystem,
  type Object3D,
  type WebGLRenderer,
} from 'three'
import type { AnyRenderer } from './renderers'

const matrix = /* @__PURE__ */ new Matrix4()
const views = /* @__PURE__ */ new WeakMap<AnyRenderer, View>()
let ids = 0

/** What a renderer's draw calls are for just now: a camera's picture, or a shadow map. */
export class View {
  /** The same for all of one pass. */
  id = 0
  camera!: Camera
  isShadow = false
  /** Missing for an array of cameras. */
  frustum: Frustum | undefined = undefined
  /** Where distances are measured from, and in `w` what they are multiplied by. Shadows use their picture's. */
  readonly eye = new Vector4()
  readonly #frustum = new Frustum()
  readonly #projection = new Matrix4()
  /** The camera of the last picture. WebGPURenderer does not tell a shadow map's meshes. */
  #viewer: Camera | undefined = undefined
  #layers = 0
  #receiversCast = false

  /** `viewer` is the camera of the picture: `camera` itself, unless this is a shadow map. */
  static of(renderer: AnyRenderer, camera: Camera, viewer: Camera | undefined): View {
    if (!views.has(renderer)) views.set(renderer, new View())
    const view = views.get(renderer)!
    view.#set(camera, viewer, (renderer as WebGLRenderer).coordinateSystem)
    view.#receiversCast = view.isShadow && (renderer as WebGLRenderer).shadowMap.type === VSMShadowMap
    return view
  }

  /** Says that another pass has begun, though its camera is the same. */
  renew(): void {
    this.id = ++ids
  }

  /** Whether a renderer would draw a visible object that is inside the frustum. */
  takes(object: Object3D): boolean {
    if ((object.layers.mask & this.#layers) === 0) return false
    return !this.isShadow || object.castShadow || (this.#receiversCast && object.receiveShadow)
  }

  /** The coordinate system is the renderer's, since a camera keeps that of any WebGPURenderer that has used it. */
  #set(camera: Camera, viewer: Camera | undefined, system: CoordinateSystem): void {
    this.isShadow = viewer !== camera
    // A shadow camera that was left on layer 0 sees what the picture's camera does.
    this.#layers = (viewer && camera.layers.mask >>> 1 === 0 ? viewer : camera).layers.mask
    const from = (this.#viewer = viewer ?? this.#viewer) as (Camera & { zoom?: number }) | undefined
    this.eye.fromArray((from ?? camera).matrixWorld.elements, 12)
    this.eye.w = from ? 1 / (from.zoom ?? 1) : 0

    matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
    if (camera === this.camera && matrix.equals(this.#projection)) return
    this.renew()
    this.camera = camera
    this.#projection.copy(matrix)
    this.#frustum.setFromProjectionMatrix(matrix, system, camera.reversedDepth)
    this.frustum = 'isArrayCamera' in camera ? undefined : this.#frustum
  }
}
