import type { WebGLRenderer } from 'three'

/** Either of three's renderers. */
export type AnyRenderer = Pick<WebGLRenderer, 'domElement'>

interface Backend {
  device?: { limits: { maxTextureDimension2D: number } }
  gl?: WebGL2RenderingContext
}

const limits = /* @__PURE__ */ new WeakMap<AnyRenderer, number>()

export const isWebGLRenderer = (renderer: AnyRenderer): renderer is WebGLRenderer =>
  'isWebGLRenderer' in renderer

/** The longest side that a renderer's textures can have. */
export function textureLimit(renderer: AnyRenderer): number {
  if (isWebGLRenderer(renderer)) return renderer.capabilities.maxTextureSize
  if (!limits.has(renderer)) {
    const { device, gl } = (renderer as AnyRenderer & { backend: Backend }).backend
    limits.set(
      renderer,
      device?.limits.maxTextureDimension2D ?? gl?.getParameter(gl.MAX_TEXTURE_SIZE) ?? Infinity,
    )
  }
  return limits.get(renderer)!
}
