// Each of these gives the two ends of every line in an outline.
import { BufferAttribute, BufferGeometry, EdgesGeometry, Vector3 } from 'three'

const SIDES = 24
const UP = /* @__PURE__ */ new Vector3(0, 1, 0)

/** Two directions at right angles to one, and to each other. */
function across(along: Vector3): Vector3[] {
  const side = new Vector3(...(Math.abs(along.x) < 0.9 ? [1, 0, 0] : [0, 0, 1])).cross(along).normalize()
  return [side, side.clone().cross(along)]
}

/** The points of half a circle. A negative radius gives the other half. */
const arc = (center: Vector3, start: Vector3, over: Vector3, radius: number): Vector3[] =>
  Array.from({ length: SIDES / 2 + 1 }, (_, i) => {
    const angle = (2 * Math.PI * i) / SIDES
    return center
      .clone()
      .addScaledVector(start, radius * Math.cos(angle))
      .addScaledVector(over, radius * Math.sin(angle))
  })

/** Half a circle round each of two centres, joined. */
function loop(first: Vector3, second: Vector3, [start, over]: Vector3[], radius: number): Vector3[] {
  const points = [...arc(first, start, over, radius), ...arc(second, start, over, -radius)]
  return points.flatMap((point, i) => [point, points[(i + 1) % points.length]])
}

/** A ring at each end, and two loops round its length. */
export function capsuleWires(from: Vector3, to: Vector3, radius: number): Vector3[] {
  const along = from.equals(to) ? UP : to.clone().sub(from).normalize()
  return [
    ...[from, to].flatMap((end) => loop(end, end, across(along), radius)),
    ...across(along).flatMap((side) => loop(to, from, [side, along], radius)),
  ]
}

/** A ring in the plane, and the way that it faces. */
export function planeWires(center: Vector3, normal: Vector3, radius: number): Vector3[] {
  const along = normal.clone().normalize()
  return [
    ...loop(center, center, across(along), radius),
    center,
    center.clone().addScaledVector(along, radius / 2),
  ]
}

/** The lines along which a hull's faces meet. */
export function hullWires(vertices: Float32Array, indices: Uint32Array): Vector3[] {
  const hull = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(vertices, 3))
    .setIndex(new BufferAttribute(indices, 1))
  const { position } = new EdgesGeometry(hull).attributes
  return Array.from({ length: position.count }, (_, i) => new Vector3().fromBufferAttribute(position, i))
}
