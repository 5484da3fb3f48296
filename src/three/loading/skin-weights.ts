import { BufferAttribute, type BufferGeometry } from 'three'
import { weightSetNames } from '../meshes/influences'

/** Each vertex's joints and weights, `influences` of them at a time. */
export interface Influences {
  influences: number
  indices: Uint16Array
  weights: Float32Array
}

/** Gives a geometry as many sets of four as its vertices use: heaviest first, adding up to 1 across sets. */
export function setSkinWeights(geometry: BufferGeometry, { influences, indices, weights }: Influences): void {
  const count = weights.length / influences
  const sets: { joints: Uint16Array; weights: Float32Array }[] = []
  const newSet = (): (typeof sets)[number] => ({
    joints: new Uint16Array(count * 4),
    weights: new Float32Array(count * 4),
  })
  sets.push(newSet())
  const order = new Uint32Array(influences)

  for (let vertex = 0; vertex < count; vertex++) {
    let used = 0
    let sum = 0
    for (let from = vertex * influences; from < (vertex + 1) * influences; from++) {
      if (weights[from] === 0) continue
      let rank = used++
      for (; rank > 0 && weights[order[rank - 1]] < weights[from]; rank--) order[rank] = order[rank - 1]
      order[rank] = from
      sum += weights[from]
    }
    // With no weight at all a vertex would collapse to the origin; three.js gives it to the first joint too.
    if (used === 0) sets[0].weights[vertex * 4] = 1
    for (let rank = 0; rank < used; rank++) {
      const set = (sets[rank >> 2] ??= newSet())
      set.joints[vertex * 4 + (rank & 3)] = indices[order[rank]]
      set.weights[vertex * 4 + (rank & 3)] = weights[order[rank]] / sum
    }
  }

  sets.forEach((set, index) => {
    const [jointsName, weightsName] = weightSetNames(index)
    geometry.setAttribute(jointsName, new BufferAttribute(set.joints, 4))
    geometry.setAttribute(weightsName, new BufferAttribute(set.weights, 4))
  })
}
