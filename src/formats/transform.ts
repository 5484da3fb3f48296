import { quat, vec3 } from 'gl-matrix'

/** A node's local transform. */
export interface Transform {
  position: number[]
  quaternion: number[]
  scale: number[]
}

/** Axes whose cosine is below this are square, but for the rounding of a text file. */
const SQUARE = 1e-4
/** An axis this much shorter than the longest has no direction to speak of. */
const FLAT = 1e-12
const PAIRS = [
  [0, 1],
  [1, 2],
  [2, 0],
]

function axesOf(matrix: ArrayLike<number>): vec3[] {
  return [0, 4, 8].map((at) => [matrix[at], matrix[at + 1], matrix[at + 2]])
}

function volumeOf([x, y, z]: vec3[]): number {
  return vec3.dot(vec3.cross([], x, y), z)
}

function areSquare(a: vec3, b: vec3): boolean {
  return Math.abs(vec3.dot(a, b)) <= SQUARE * vec3.length(a) * vec3.length(b)
}

function fromAxes(axes: vec3[], matrix: ArrayLike<number>): Transform {
  // A mirror negates all three axes, as in Assimp. It shows when a clip has rotation keys but no scale keys.
  const sign = volumeOf(axes) < 0 ? -1 : 1
  const lengths = axes.map((axis) => vec3.length(axis))
  const units = axes.map((axis) => vec3.normalize([], vec3.scale([], axis, sign)))

  const [longest, middle, shortest] = [0, 1, 2].sort((a, b) => lengths[b] - lengths[a])
  const isFlat = (axis: number): boolean => lengths[axis] <= FLAT * lengths[longest]
  if (isFlat(longest)) units[longest] = [1, 0, 0]
  if (isFlat(middle)) {
    const [x, y, z] = units[longest]
    vec3.normalize(units[middle], Math.abs(x) > Math.abs(z) ? [-y, x, 0] : [0, -z, y])
  }
  if (isFlat(shortest)) vec3.cross(units[shortest], units[(shortest + 1) % 3], units[(shortest + 2) % 3])

  const rotation = quat.fromMat3([], [...units[0], ...units[1], ...units[2]])
  return {
    position: [matrix[12], matrix[13], matrix[14]],
    quaternion: quat.normalize([], rotation) as number[],
    scale: lengths.map((length) => sign * length),
  }
}

/** Whether a column-major matrix reflects. */
export function isMirror(matrix: ArrayLike<number>): boolean {
  return volumeOf(axesOf(matrix)) < 0
}

/** A column-major matrix as position, rotation and scale. Shear is lost. */
export function decompose(matrix: ArrayLike<number>): Transform {
  return fromAxes(axesOf(matrix), matrix)
}

/**
 * An affine matrix, exactly: as one transform or, where it shears, as a parent and a child. The child is the
 * rotation that sets the axes square, found by turning them in pairs (one-sided Jacobi).
 */
export function splitMatrix(matrix: ArrayLike<number>): Transform[] {
  const axes = axesOf(matrix)
  if (PAIRS.every(([i, j]) => areSquare(axes[i], axes[j]))) return [fromAxes(axes, matrix)]

  const turned = [0, 0, 0, 1]
  for (let step = 0; step < 30; step++) {
    const [i, j] = PAIRS[step % 3]
    const [a, b] = [axes[i], axes[j]]
    const angle = Math.atan((2 * vec3.dot(a, b)) / (vec3.squaredLength(a) - vec3.squaredLength(b))) / 2 || 0
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
    axes[i] = vec3.scaleAndAdd([], vec3.scale([], a, cos), b, sin)
    axes[j] = vec3.scaleAndAdd([], vec3.scale([], b, cos), a, -sin)
    const rotate = [quat.rotateZ, quat.rotateX, quat.rotateY][i]
    rotate(turned, turned, angle)
  }
  quat.conjugate(turned, turned)
  return [fromAxes(axes, matrix), { position: [0, 0, 0], quaternion: turned, scale: [1, 1, 1] }]
}
