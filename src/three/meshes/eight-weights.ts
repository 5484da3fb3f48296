import { BufferAttribute, BufferGeometry, type Material, type Mesh } from 'three'
import { warn } from '../../core/logger'
import { influenceReader, weightSetNames } from './influences'
import { standIns } from './stand-ins'

const geometries = /* @__PURE__ */ new WeakMap<BufferGeometry, BufferGeometry>()
const materials = /* @__PURE__ */ new WeakMap<Material, Material>()

export const hasSecondSet = (geometry: BufferGeometry): boolean =>
  weightSetNames(1).every((name) => geometry.hasAttribute(name))

/**
 * The mesh's geometry with each vertex's 8 heaviest weights, heaviest first and adding up to 1. It is made once,
 * and shares every other attribute.
 */
export function eightWeightGeometry({ geometry: authored, name }: Mesh): BufferGeometry {
  if (geometries.has(authored)) return geometries.get(authored)!
  const { attributes, index, groups, drawRange, morphAttributes, morphTargetsRelative } = authored
  const { count } = attributes.position
  const geometry = Object.assign(new BufferGeometry(), {
    attributes: { ...attributes },
    ...{ index, groups, drawRange, morphAttributes, morphTargetsRelative },
  })
  const sets = [0, 1].map(weightSetNames)
  for (const [joints, weights] of sets) {
    geometry.setAttribute(joints, new BufferAttribute(new Uint16Array(count * 4), 4))
    geometry.setAttribute(weights, new BufferAttribute(new Float32Array(count * 4), 4))
  }

  const readInfluences = influenceReader(authored)
  let most = 0
  for (let vertex = 0; vertex < count; vertex++) {
    const pairs: number[][] = []
    readInfluences(vertex, (joint, weight) => pairs.push([joint, weight]))
    most = Math.max(most, pairs.length)
    const kept = pairs.sort((a, b) => b[1] - a[1]).slice(0, 8)
    const sum = kept.reduce((total, [, weight]) => total + weight, 0)
    kept.forEach(([joint, weight], rank) => {
      const [joints, weights] = sets[rank >> 2]
      geometry.attributes[joints].setComponent(vertex, rank & 3, joint)
      geometry.attributes[weights].setComponent(vertex, rank & 3, weight / sum)
    })
  }
  if (most > 8) {
    const fix = 'skinning="cpu" uses them all'
    warn(`Mesh "${name}" has up to ${most} weights a vertex. The GPU draws the heaviest 8; ${fix}.`)
  }
  authored.addEventListener('dispose', () => geometry.dispose())
  geometries.set(authored, geometry)
  standIns.set(geometry, standInFor)
  return geometry
}

// The second set is folded into the first bone's matrix, whose weight is the heaviest and so never 0. What
// follows in the shader, three's code or the user's, is then right as it stands.
const FOLD = `$&
#ifdef USE_SKINNING
for (int i = 0; i < 4; i++)
  if (weights_1[i] > 0.0) boneMatX += getBoneMatrix(joints_1[i]) * (weights_1[i] / skinWeight.x);
#endif`

/** Inherits everything from a material, now and later, and has a shader of its own. */
function standInFor(material: Material): Material {
  if (materials.has(material)) return materials.get(material)!
  const standIn: Material = Object.create(material, {
    _listeners: { value: {} },
    // The one field that the renderer writes to.
    uniformsNeedUpdate: {
      get: () => Reflect.get(material, 'uniformsNeedUpdate'),
      set: (needed) => Reflect.set(material, 'uniformsNeedUpdate', needed),
    },
    customProgramCacheKey: { value: () => `${material.customProgramCacheKey()} 8 weights` },
    onBeforeCompile: {
      value(...[shader, renderer]: Parameters<Material['onBeforeCompile']>) {
        material.onBeforeCompile(shader, renderer)
        // A shader that names the second set already deals with it.
        if (shader.vertexShader.includes('weights_1')) return
        const folded = shader.vertexShader.replace('#include <skinbase_vertex>', FOLD)
        if (folded !== shader.vertexShader) shader.vertexShader = `in vec4 joints_1, weights_1;\n${folded}`
      },
    },
  })
  material.addEventListener('dispose', () => standIn.dispose())
  materials.set(material, standIn)
  return standIn
}
