import type { BufferGeometry, Material, Object3D, WebGLRenderer } from 'three'

type StandIn = (material: Material, object: Object3D, renderer: WebGLRenderer) => Material

/** For each geometry that needs a vertex shader of its own: what to draw it with in place of any material. */
export const standIns = /* @__PURE__ */ new WeakMap<BufferGeometry, StandIn>()
const taught = /* @__PURE__ */ new WeakSet<object>()

/**
 * Has a renderer draw with {@link standIns}. Every material passes through this one method, the scene's override
 * and the shadow maps' own too, so none has to be changed or copied.
 */
export function drawStandIns(renderer: WebGLRenderer): void {
  if (taught.has(renderer)) return
  taught.add(renderer)
  const { renderBufferDirect } = renderer
  const stateOf = (material: Material): { light?: object } => renderer.properties.get(material) as object
  renderer.renderBufferDirect = (camera, scene, geometry, material, object, group) => {
    const drawn = standIns.get(geometry)?.(material, object, renderer) ?? material
    // A point light's shadow map leaves its light here.
    if (drawn !== material) stateOf(drawn).light = stateOf(material).light
    renderBufferDirect.call(renderer, camera, scene, geometry, drawn, object, group)
  }
}
