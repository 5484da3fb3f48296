import { mat3, quat, vec3 } from 'gl-matrix'
import type { NodeData } from '../../model-data'

export type Parts = Required<Pick<NodeData, 'position' | 'quaternion' | 'scale'>>

/** Files hold 32-bit floats, so axes are never more square than this. */
const SQUARE = 1e-5
const PAIRS = [0, 1, 2].map((axis) => [axis, (axis + 1) % 3])

function areSquare(a: vec3, b: vec3, tolerance: number): boolean {
  return Math.abs(vec3.dot(a, b)) <= tolerance * vec3.length(a) * vec3.length(b)
}

/** Splits three axes at right angles into a rotation and a scale. They may be mirrored, or of no length. */
function partsOf(axes: vec3[], position: number[]): Parts {
  const [first, second] = [0, 1, 2].sort((a, b) => vec3.length(axes[b]) - vec3.length(axes[a]))
  const units: vec3[] = []
  units[first] = vec3.length(axes[first]) > 0 ? vec3.normalize([], axes[first]) : [1, 0, 0]
  const [x, y, z] = units[first]
  const aside: vec3 = Math.abs(x) > Math.abs(z) ? [-y, x, 0] : [0, -z, y]
  const flat = vec3.length(axes[second]) <= 1e-12 * vec3.length(axes[first])
  units[second] = vec3.normalize([], flat ? aside : axes[second])
  const last = 3 - first - second
  units[last] = vec3.cross([], units[(last + 1) % 3], units[(last + 2) % 3])
  const rotation = units.flatMap((unit) => [...unit])
  const quaternion = quat.normalize([], quat.fromMat3([], rotation))
  return { position, quaternion, scale: axes.map((axis, i) => vec3.dot(axis, units[i])) }
}

/**
 * An affine matrix as one translation, rotation and scale, or as a parent and a child where it shears.
 * The child is the rotation that sets the axes square, found by Jacobi's method.
 */
export function splitMatrix(matrix: number[]): Parts[] {
  const position = matrix.slice(12, 15)
  const axes: vec3[] = [0, 4, 8].map((at) => matrix.slice(at, at + 3))
  if (PAIRS.every(([i, j]) => areSquare(axes[i], axes[j], SQUARE))) return [partsOf(axes, position)]

  const turned: vec3[] = [0, 1, 2].map((axis) => [0, 1, 2].map((c) => Number(c === axis)))
  for (let step = 0; step < 30; step++) {
    const [i, j] = PAIRS[step % 3]
    if (areSquare(axes[i], axes[j], 1e-14)) continue
    const difference = vec3.squaredLength(axes[i]) - vec3.squaredLength(axes[j])
    const angle = Math.atan((2 * vec3.dot(axes[i], axes[j])) / difference) / 2
    for (const list of [axes, turned]) {
      const [a, b] = [list[i], list[j]]
      list[i] = vec3.scaleAndAdd([], vec3.scale([], a, Math.cos(angle)), b, Math.sin(angle))
      list[j] = vec3.scaleAndAdd([], vec3.scale([], b, Math.cos(angle)), a, -Math.sin(angle))
    }
  }
  const turn = turned.flatMap((axis) => [...axis])
  const quaternion = quat.fromMat3([], mat3.transpose([], turn))
  return [partsOf(axes, position), { position: [0, 0, 0], quaternion, scale: [1, 1, 1] }]
}
