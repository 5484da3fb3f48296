import { quat, vec3, type mat3 } from 'gl-matrix'

export interface Transform {
  position: number[]
  quaternion: number[]
  scale: number[]
}

type Axes = [vec3, vec3, vec3]

/** Axes whose cosine is below this are square, but for the rounding of a text file. */
const SQUARE = 1e-4

/** The same transform with z mirrored on both sides. The file's layout is column-major already. */
export function toRightHanded(matrix: Float64Array): Float64Array {
  const mirrored = matrix.slice()
  for (const i of [2, 6, 8, 9, 11, 14]) mirrored[i] = 0 - matrix[i]
  return mirrored
}

function axesOf(m: ArrayLike<number>): Axes {
  return [
    [m[0], m[1], m[2]],
    [m[4], m[5], m[6]],
    [m[8], m[9], m[10]],
  ]
}

function volumeOf([x, y, z]: Axes): number {
  return vec3.dot(vec3.cross([0, 0, 0], x, y), z)
}

export function isMirror(matrix: ArrayLike<number>): boolean {
  return volumeOf(axesOf(matrix)) < 0
}

function fromAxes(axes: Axes, position: number[]): Transform {
  // A mirror negates all three axes, as in Assimp. It shows when a clip has rotation keys but no scale keys.
  const sign = volumeOf(axes) < 0 ? -1 : 1
  const scale = axes.map((axis) => sign * vec3.length(axis))
  const units = axes.map((axis, i) => vec3.scale([0, 0, 0], axis, scale[i] ? 1 / scale[i] : 0))
  const flat = scale.indexOf(0)
  if (flat >= 0) vec3.cross(units[flat], units[(flat + 1) % 3], units[(flat + 2) % 3])
  const quaternion = [0, 0, 0, 1]
  quat.fromMat3(quaternion, units.flat() as mat3)
  quat.normalize(quaternion, quaternion)
  return { position, quaternion, scale }
}

/** Splits a matrix into position, rotation and scale. Shear is lost. */
export function decompose(matrix: Float64Array): Transform {
  return fromAxes(axesOf(matrix), [matrix[12], matrix[13], matrix[14]])
}

/**
 * For a sheared matrix, an outer and an inner transform whose product is that matrix; otherwise undefined.
 * This is its singular value decomposition: pairs of axes are turned until all are square (one-sided Jacobi).
 */
export function splitShear(matrix: Float64Array): [outer: Transform, inner: Transform] | undefined {
  const axes = axesOf(matrix)
  const pairs = [0, 1, 2].map((i) => [i, (i + 1) % 3])
  const cosine = ([i, j]: number[]): number =>
    vec3.dot(axes[i], axes[j]) / (vec3.length(axes[i]) * vec3.length(axes[j]) || 1)
  if (pairs.every((pair) => Math.abs(cosine(pair)) < SQUARE)) return undefined

  const turned = [0, 0, 0, 1]
  for (let step = 0; step < 24; step++) {
    const [i, j] = pairs[step % 3]
    const [a, b] = [axes[i], axes[j]]
    const angle = Math.atan((2 * vec3.dot(a, b)) / (vec3.squaredLength(a) - vec3.squaredLength(b))) / 2 || 0
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
    axes[i] = [0, 1, 2].map((k) => cos * a[k] + sin * b[k])
    axes[j] = [0, 1, 2].map((k) => cos * b[k] - sin * a[k])
    ;[quat.rotateZ, quat.rotateX, quat.rotateY][i](turned, turned, angle)
  }
  quat.conjugate(turned, turned)
  const outer = fromAxes(axes, [matrix[12], matrix[13], matrix[14]])
  return [outer, { position: [0, 0, 0], quaternion: turned, scale: [1, 1, 1] }]
}
