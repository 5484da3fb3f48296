import { Material } from 'three'
import { extendShader } from './glsl'
import type { Shading } from './shading'

/** The nodes that make a material draw a crowd under WebGPURenderer. */
export type NodesFor = (source: Material) => object

const sources = /* @__PURE__ */ new WeakMap<Material, Material>()

/** The material that a crowd's material was made from; any other, as it is. */
export const sourceOf = (material: Material): Material => sources.get(material) ?? material

/**
 * A material that draws a crowd. It inherits from `source`, so it follows every later change to that, and
 * writes nothing to it.
 */
export function crowdMaterial(source: Material, shading: Shading, nodesFor?: NodesFor): Material {
  const { id, uuid } = new Material() as Material & { id: number }
  const { sampled, sets, morphs, mirrored, uniforms } = shading
  const variant = `crowd ${[sampled, sets, morphs, mirrored]}`
  const material: Material = Object.create(source)
  let changes = 0
  const own: Partial<Material> = {
    uuid,
    onBeforeCompile(shader, renderer) {
      source.onBeforeCompile(shader, renderer)
      extendShader(shader, shading)
    },
    // WebGPURenderer keys its shaders by a material's own fields, and binds them to the nodes' textures.
    customProgramCacheKey: () =>
      `${source.customProgramCacheKey()} ${variant} ${nodesFor ? `${id} ${material.version}` : ''}`,
  }
  Object.defineProperties(material, {
    id: { value: id },
    _listeners: { value: undefined, writable: true },
    version: {
      enumerable: true,
      get: () => source.version + changes + uniforms.crowdFades.value,
      set: () => changes++,
    },
    transparent: {
      enumerable: true,
      configurable: true,
      get: () => source.transparent || uniforms.crowdFades.value > 0,
      set: (value: boolean) => Object.defineProperty(material, 'transparent', { value, writable: true }),
    },
  })
  sources.set(material, source)
  return Object.assign(material, own, nodesFor?.(source))
}
