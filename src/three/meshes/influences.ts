import type { BufferGeometry } from 'three'

/** The attributes that hold a set of four joints and their weights, as GLTFLoader names them. */
export function weightSetNames(set: number): [joints: string, weights: string] {
  return set === 0 ? ['skinIndex', 'skinWeight'] : [`joints_${set}`, `weights_${set}`]
}

export function countWeightSets(geometry: BufferGeometry): number {
  let sets = 0
  while (weightSetNames(sets).every((name) => geometry.hasAttribute(name))) sets++
  return sets
}

/** Calls `visit` for each of a vertex's weights above zero, through all of the geometry's sets of four. */
export function influenceReader(
  geometry: BufferGeometry,
): (vertex: number, visit: (joint: number, weight: number) => void) => void {
  const sets = Array.from({ length: Math.max(1, countWeightSets(geometry)) }, (_, set) =>
    weightSetNames(set).map((name) => geometry.getAttribute(name)),
  )

  /** GLTFLoader scales the first set to add up to 1 by itself. What the others leave is its real share. */
  function firstSetScale(vertex: number): number {
    let first = 0
    let others = 0
    for (let set = 0; set < sets.length; set++) {
      const weights = sets[set][1]
      for (let c = 0; c < weights.itemSize; c++) {
        if (set === 0) first += weights.getComponent(vertex, c)
        else others += weights.getComponent(vertex, c)
      }
    }
    return Math.abs(first - 1) < 0.02 && others <= 1 ? (1 - others) / first : 1
  }

  return (vertex, visit) => {
    let scale = sets.length > 1 ? firstSetScale(vertex) : 1
    for (const [joints, weights] of sets) {
      for (let c = 0; c < weights.itemSize; c++) {
        const weight = weights.getComponent(vertex, c) * scale
        if (weight > 0) visit(joints.getComponent(vertex, c), weight)
      }
      scale = 1
    }
  }
}
