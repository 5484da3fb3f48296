import { vec3 } from 'gl-matrix'
import type { PolygonMesh } from './meshes/mesh'

/** The longest side of the box round some points. */
function longestSide(points: ArrayLike<number>): number {
  let longest = 0
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity
    let most = -Infinity
    for (let at = axis; at < points.length; at += 3) {
      if (points[at] < least) least = points[at]
      if (points[at] > most) most = points[at]
    }
    longest = Math.max(longest, most - least)
  }
  return longest
}

/** The most that a matrix stretches one of its axes. */
export function largestScale(matrix: number[]): number {
  return Math.max(...[0, 4, 8].map((at) => vec3.length(matrix.slice(at, at + 3))))
}

/** Roughly how large a model is at rest: its largest mesh, or its skeleton. It sets how finely takes are sampled. */
export function modelSize(nodes: { matrix: number[]; joint: boolean; mesh?: PolygonMesh }[]): number {
  const sides = new Map<PolygonMesh | undefined, number>([[undefined, 0]])
  let size = longestSide(nodes.flatMap(({ matrix, joint }) => (joint ? matrix.slice(12, 15) : [])))
  for (const { matrix, mesh } of nodes) {
    if (mesh && !sides.has(mesh)) sides.set(mesh, longestSide(mesh.points))
    size = Math.max(size, sides.get(mesh)! * largestScale(matrix))
  }
  return size || 1
}
