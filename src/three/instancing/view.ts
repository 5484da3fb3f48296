import {
  Frustum,
  Matrix4,
  Vector4,
  VSMShadowMap,
  type Camera,
  type Object3D,
  type WebGLRenderer,
} from 'three'
import type { AnyRenderer } from './renderers'

const matrix = /* @__PURE__ */ new Matrix4()
/** The camera that each renderer last drew a picture for. WebGPURenderer does not tell a shadow map's meshes. */
const viewers = /* @__PURE__ */ new WeakMap<AnyRenderer, Camera>()

/** What one draw call is for: a camera's picture, or a shadow map. */
export class View {
  camera!: Camera
  isShadow = false
  /** Missing for an array of cameras. */
  frustum: Frustum | undefined = undefined
  /** Where distances are measured from, and in `w` what they are multiplied by. Shadows use their picture's. */
  readonly eye = new Vector4()
  readonly #frustum = new Frustum()
  #layers = 0
  #receiversCast = false

  /** `viewer` is the camera of the picture: `camera` itself, unless this is a shadow map. */
  set(renderer: AnyRenderer, camera: Camera, viewer: Camera | undefined): this {
    if (viewer) viewers.set(renderer, viewer)
    this.camera = camera
    this.isShadow = viewer !== camera
    this.#receiversCast = this.isShadow && (renderer as WebGLRenderer).shadowMap.type === VSMShadowMap
    // A shadow camera that was left on layer 0 sees what the picture's camera does.
    this.#layers = (viewer && camera.layers.mask >>> 1 === 0 ? viewer : camera).layers.mask
    matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
    this.#frustum.setFromProjectionMatrix(matrix, camera.coordinateSystem, camera.reversedDepth)
    this.frustum = 'isArrayCamera' in camera ? undefined : this.#frustum

    const from: (Camera & { zoom?: number }) | undefined = viewer ?? viewers.get(renderer)
    this.eye.fromArray((from ?? camera).matrixWorld.elements, 12)
    this.eye.w = from ? 1 / (from.zoom ?? 1) : 0
    return this
  }

  /** Whether a renderer would draw a visible object that is inside the frustum. */
  takes(object: Object3D): boolean {
    if ((object.layers.mask & this.#layers) === 0) return false
    return !this.isShadow || object.castShadow || (this.#receiversCast && object.receiveShadow)
  }
}
