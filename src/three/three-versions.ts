// What depends on the release of three. The oldest that is supported is 0.172. `isShadowPass` and
// `disposeSharedGeometry` do too, and lie elsewhere because the base download needs them.
import { Frustum, Mesh, REVISION, type Object3D, type Texture } from 'three'
import type { Node, NodeBuilder, TextureNode } from 'three/webgpu'
import { kept } from './meshes/dispose-shared'

let objectsTestThemselves = false

/**
 * Characters and crowds learn what is seen when a renderer calls their `intersectsFrustum`. Before 0.186 renderers
 * ask the frustum instead, so there it is made to pass the question on. Objects without that method are unaffected.
 */
export function ensureFrustumTests(): void {
  if (objectsTestThemselves || Reflect.has(Mesh.prototype, 'intersectsFrustum')) return
  objectsTestThemselves = true
  const { intersectsObject } = Frustum.prototype
  // An object may ask the frustum about its own bounds in turn.
  let asked: Object3D | undefined
  Frustum.prototype.intersectsObject = function (object: Object3D & Partial<Mesh>) {
    if (object === asked || !object.intersectsFrustum) return intersectsObject.call(this, object)
    asked = object
    try {
      return object.intersectsFrustum(this)
    } finally {
      asked = undefined
    }
  }
}

/** Whether WebGLRenderer can upload some of a texture's rows. The oldest releases upload them all. */
export const hasUpdateRanges = (texture: Texture): boolean => 'updateRanges' in texture

/** WebGPURenderer's private list of buffers, as it is in the releases that need {@link guardBuffers}. */
interface Buffers {
  has(attribute: object): boolean
  delete(attribute: object): unknown
}

const needsGuard = /* @__PURE__ */ parseInt(REVISION) < 187

/**
 * Before 0.187 WebGPURenderer frees the attributes that a geometry was drawn with, whichever it has when it is disposed
 * of, and never makes an interleaved one's buffer again. Before 0.176 it also throws if two geometries free the same one.
 */
export function guardBuffers(renderer: object): void {
  const buffers = needsGuard && (renderer as { _attributes?: Buffers })._attributes
  if (buffers && !Object.hasOwn(buffers, 'delete')) buffers.delete = guarded(buffers)
}

function guarded(buffers: Buffers): Buffers['delete'] {
  const free = buffers.delete.bind(buffers)
  return (attribute) => (buffers.has(attribute) && !kept.includes(attribute) ? free(attribute) : null)
}

/** Has a node read whichever texture a source holds. Before 0.187 `onObjectUpdate` never reaches one that is only sampled. */
export const following = (map: TextureNode, source: { value: Texture }): TextureNode =>
  Object.defineProperty(map, 'value', { get: () => source.value })

/** `map.load(at)`, which the oldest releases lack. They transform `at` too, unless `map` was made with coordinates. */
export const loadTexel = (map: TextureNode, at: Node<'ivec2'>): TextureNode =>
  map.sample(at).setSampler(false)

type Builder = NodeBuilder & { needsPreviousData?(): boolean }

/** Whether a node shader writes motion vectors. Before 0.183 only the renderer's outputs tell. */
export const needsPreviousData = (builder: Builder): boolean =>
  builder.needsPreviousData?.() ?? builder.renderer.getMRT()?.has('velocity') ?? false

/** The normal that lights see, after a normal map. Before 0.178 `normalView` is the geometry's own. */
export const shadedNormal = (tsl: object): Node<'vec3'> =>
  Reflect.get(tsl, 'normalViewGeometry' in tsl ? 'normalView' : 'transformedNormalView')

/** What a lighting model's `indirect` works on. The oldest releases pass it that, and newer ones the builder. */
export const lightingContextOf = <Context>(input: object): Context => Reflect.get(input, 'context') ?? input
