/** What draws for a context, as its driver names it. */
export const gpuOf = (gl: WebGLRenderingContext | WebGL2RenderingContext): string =>
  gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')!.UNMASKED_RENDERER_WEBGL)

export const isSoftware = (name: string): boolean => /swiftshader|llvmpipe|software|basic render/i.test(name)
