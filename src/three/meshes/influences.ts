import type { BufferGeometry } from 'three'

/** Calls `visit` for each of a vertex's weights above zero, through all of the geometry's sets of four. */
export function influenceReader(
  geometry: BufferGeometry,
): (vertex: number, visit: (joint: number, weight: number) => void) => void {
  const sets = [[geometry.getAttribute('skinIndex'), geometry.getAttribute('skinWeight')]]
  while (geometry.hasAttribute(`joints_${sets.length}`) && geometry.hasAttribute(`weights_${sets.length}`)) {
    sets.push([
      geometry.getAttribute(`joints_${sets.length}`),
      geometry.getAttribute(`weights_${sets.length}`),
    ])
  }
  return (vertex, visit) => {
    for (const [joints, weights] of sets) {
      for (let c = 0; c < weights.itemSize; c++) {
        const weight = weights.getComponent(vertex, c)
        if (weight > 0) visit(joints.getComponent(vertex, c), weight)
      }
    }
  }
}
