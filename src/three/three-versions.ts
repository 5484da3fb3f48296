// All that depends on the release of three. The oldest that is supported is 0.172.
import { BufferAttribute, type BufferGeometry, Frustum, Mesh, type Object3D, type Texture } from 'three'
import type { Node, NodeBuilder, TextureNode } from 'three/webgpu'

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

/**
 * Disposes of a geometry, but not of its attributes, which another still uses. They are swapped for empty ones
 * rather than removed, because WebGPURenderer near 0.180 throws if one that it drew with is missing.
 */
export function disposeSharedGeometry(geometry: BufferGeometry): void {
  for (const name of Object.keys(geometry.attributes))
    geometry.setAttribute(name, new BufferAttribute(new Float32Array(0), 1))
  geometry.setIndex(null).dispose()
}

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
