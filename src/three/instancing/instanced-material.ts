import { Color, Material, type Side } from 'three'
import { drawStandIns } from '../meshes/stand-ins'
import { extendShader } from './glsl'
import { isWebGLRenderer } from './renderers'
import type { Shading } from './shading'

/** The nodes that make a material draw instances under WebGPURenderer. */
export type NodesFor = (source: Material) => object

const sources = /* @__PURE__ */ new WeakMap<Material, Material>()

/** The material that an instanced one was made from; any other, as it is. */
export const sourceOf = (material: Material): Material => sources.get(material) ?? material

interface Use {
  nodesFor?: NodesFor
  /** It is drawn in place of the mesh's own, often to write depth or normals, which must never be blended. */
  isStandIn?: boolean
}

/** What leaves the colours of a batch's instances as they are, when it multiplies them. */
const neutralColors = (source: Material): object => ({
  color: new Color(1, 1, 1),
  opacity: 1,
  ...('emissive' in source && { emissive: new Color(1, 1, 1), emissiveIntensity: 1 }),
})

/**
 * A material that draws instances. It inherits from `source`, so it follows every later change to that, and
 * changes none of its settings.
 */
export function instancedMaterial(
  source: Material,
  shading: Shading,
  { nodesFor, isStandIn = false }: Use,
): Material {
  const { id, uuid } = new Material() as Material & { id: number }
  const { sampled, batched, sets, morphs, mirrored, follows, uniforms } = shading
  const variant = `crowd ${[sampled, batched, sets, morphs, mirrored, follows, isStandIn]}`
  const material: Material = Object.create(source)
  const fades = isStandIn ? { value: 0 } : uniforms.crowdFades
  const isNeutral = batched && !isStandIn
  let changes = 0
  let side: Side | undefined
  const own: Partial<Material> = {
    uuid,
    onBeforeCompile(shader, renderer) {
      source.onBeforeCompile(shader, renderer)
      extendShader(shader, shading, isStandIn)
    },
    // A mesh that borrows the crowd's geometry and material may be drawn before the crowd itself ever is.
    onBeforeRender(renderer, scene, camera, geometry, object, group) {
      if (isWebGLRenderer(renderer)) drawStandIns(renderer)
      source.onBeforeRender.call(this, renderer, scene, camera, geometry, object, group)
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
      get: () => source.version + changes + fades.value,
      set: () => changes++,
    },
    // three turns a two-sided material to each side in turn, and then back, which must leave no value of its own.
    side: {
      enumerable: true,
      get: () => side ?? source.side,
      set: (value: Side) => (side = value === source.side ? undefined : value),
    },
    // The renderer lowers this flag on the material that it drew with.
    uniformsNeedUpdate: {
      get: () => Reflect.get(source, 'uniformsNeedUpdate'),
      set: (needed: boolean) => Reflect.set(source, 'uniformsNeedUpdate', needed),
    },
    transparent: {
      enumerable: true,
      configurable: true,
      get: () => (source.transparent && !isNeutral) || fades.value > 0,
      set: (value: boolean) => Object.defineProperty(material, 'transparent', { value, writable: true }),
    },
  })
  sources.set(material, source)
  return Object.assign(material, own, isNeutral && neutralColors(source), nodesFor?.(source))
}
