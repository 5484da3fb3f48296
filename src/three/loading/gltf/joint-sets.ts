import type { BufferGeometry } from 'three'
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import { countWeightSets, weightSetNames } from '../../meshes/influences'
import { setSkinWeights, type Influences } from '../skin-weights'

/** Takes the second and later sets out of a geometry, and returns the influences of all of them. */
function takeInfluences(geometry: BufferGeometry): Influences {
  const sets = countWeightSets(geometry)
  const { count } = geometry.getAttribute('skinWeight')
  const influences = sets * 4
  const indices = new Uint16Array(count * influences)
  const weights = new Float32Array(count * influences)
  for (let set = 0; set < sets; set++) {
    const names = weightSetNames(set)
    const [joints, shares] = names.map((name) => geometry.getAttribute(name))
    for (let vertex = 0; vertex < count; vertex++) {
      for (let c = 0; c < 4; c++) {
        indices[vertex * influences + set * 4 + c] = joints.getComponent(vertex, c)
        weights[vertex * influences + set * 4 + c] = shares.getComponent(vertex, c)
      }
    }
    if (set > 0) for (const name of names) geometry.deleteAttribute(name)
  }
  return { influences, indices, weights }
}

/**
 * three's loader scales the first four weights of a vertex to add up to 1, which is wrong where there are
 * more. This notes the weights before it does; call the result after loading to put them back.
 */
export function keepJointSets(parser: GLTFParser): () => void {
  const kept = new Map<BufferGeometry, Influences>()
  const loadGeometries = parser.loadGeometries.bind(parser)
  parser.loadGeometries = async (primitives) => {
    const geometries = await loadGeometries(primitives)
    for (const geometry of geometries) {
      if (countWeightSets(geometry) < 2) continue
      kept.set(geometry, takeInfluences(geometry))
      // Other primitives may read the same accessor later, so the loader gets nothing to spoil.
      setSkinWeights(geometry, { influences: 4, indices: new Uint16Array(0), weights: new Float32Array(0) })
    }
    return geometries
  }
  return () => kept.forEach((influences, geometry) => setSkinWeights(geometry, influences))
}
