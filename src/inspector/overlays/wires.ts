import { BufferAttribute, BufferGeometry, EdgesGeometry, Vector3 } from 'three'

const SIDES = 24
const UP = /* @__PURE__ */ new Vector3(0, 1, 0)

/** The ends of the lines that outline a capsule: a ring at each end, and two loops round its length. */
export function capsuleWires(from: Vector3, to: Vector3, radius: number): Vector3[] {
  const along = from.equals(to) ? UP : to.clone().sub(from).normalize()
  const side = new Vector3(...(Math.abs(along.x) < 0.9 ? [1, 0, 0] : [0, 0, 1])).cross(along).normalize()
  const front = side.clone().cross(along)
  const half = (center: Vector3, start: Vector3, over: Vector3, way: number): Vector3[] =>
    Array.from({ length: SIDES / 2 + 1 }, (_, i) => {
      const angle = (2 * Math.PI * i) / SIDES
      const point = center.clone().addScaledVector(start, way * radius * Math.cos(angle))
      return point.addScaledVector(over, way * radius * Math.sin(angle))
    })
  const loops = [
    ...[from, to].map((end) => [...half(end, side, front, 1), ...half(end, side, front, -1)]),
    ...[side, front].map((across) => [...half(to, across, along, 1), ...half(from, across, along, -1)]),
  ]
  return loops.flatMap((loop) => loop.flatMap((point, i) => [point, loop[(i + 1) % loop.length]]))
}

/** The ends of the lines along which a hull's faces meet. */
export function hullWires(vertices: Float32Array, indices: Uint32Array): Vector3[] {
  const hull = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(vertices, 3))
    .setIndex(new BufferAttribute(indices, 1))
  const { position } = new EdgesGeometry(hull).attributes
  return Array.from({ length: position.count }, (_, i) => new Vector3().fromBufferAttribute(position, i))
}
