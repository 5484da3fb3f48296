import type { BufferGeometry, Mesh } from 'three'
import { remember } from '../../core/remember'

/** An amount of one morph target of one mesh. */
export interface Bind {
  node: number
  mesh: Mesh
  morph: number
  weight: number
}

/** Keeps shapes that are nearly alike from being played against each other in great amounts. */
const RIDGE = 1e-4
const overlaps = /* @__PURE__ */ new WeakMap<BufferGeometry, Map<string, number>>()

/** The sum, over a geometry's vertices, of the dot product of what two targets add to each. */
function measureOverlap(geometry: BufferGeometry, first: number, second: number): number {
  const [a, b] = [first, second].map((morph) => geometry.morphAttributes.position?.[morph])
  const base = geometry.morphTargetsRelative ? undefined : geometry.attributes.position
  let sum = 0
  for (let vertex = 0; a && b && vertex < a.count; vertex++) {
    for (let c = 0; c < 3; c++) {
      const rest = base ? base.getComponent(vertex, c) : 0
      const moved = a.getComponent(vertex, c) - rest
      if (moved !== 0) sum += moved * (b.getComponent(vertex, c) - rest)
    }
  }
  return sum
}

function overlap(first: readonly Bind[], second: readonly Bind[]): number {
  let sum = 0
  for (const a of first) {
    const { geometry } = a.mesh
    const known = remember(overlaps, geometry, () => new Map<string, number>())
    for (const b of second.filter(({ mesh }) => mesh === a.mesh)) {
      const key = [a.morph, b.morph].sort().join()
      sum += a.weight * b.weight * remember(known, key, () => measureOverlap(geometry, a.morph, b.morph))
    }
  }
  return sum
}

/** The amounts of `shapes` that together come nearest to `target`, by least squares over the vertices. */
export function fitShapes(shapes: readonly (readonly Bind[])[], target: readonly Bind[]): number[] {
  const rows = shapes.map((shape) => [...shapes, target].map((other) => overlap(shape, other)))
  const ridge = RIDGE * Math.max(...rows.map((row, i) => row[i])) || 1
  rows.forEach((row, i) => (row[i] += ridge))
  // The matrix is positive definite, so elimination needs no pivoting.
  for (const [i, pivot] of rows.entries()) {
    for (const row of rows.filter((each) => each !== pivot)) {
      const factor = row[i] / pivot[i]
      pivot.forEach((value, c) => (row[c] -= factor * value))
    }
  }
  return rows.map((row, i) => row[shapes.length] / row[i] || 0)
}
