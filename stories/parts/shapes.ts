import { BufferAttribute, BufferGeometry, PlaneGeometry, SphereGeometry, Vector3 } from 'three'

/** Adds a morph target, with normals, that holds the geometry's vertices as `move` leaves them. */
function addTarget(geometry: BufferGeometry, name: string, move: (point: Vector3) => void): void {
  const moved = new BufferGeometry().setIndex(geometry.index)
  const point = new Vector3()
  const position = geometry.attributes.position.clone()
  for (let i = 0; i < position.count; i++) {
    move(point.fromBufferAttribute(position, i))
    position.setXYZ(i, point.x, point.y, point.z)
  }
  moved.setAttribute('position', position).computeVertexNormals()
  for (const kind of ['position', 'normal'] as const) {
    const target = Object.assign(new BufferAttribute(moved.attributes[kind].array, 3), { name })
    geometry.morphAttributes[kind] = [...(geometry.morphAttributes[kind] ?? []), target]
  }
}

/** A flag with snapshots 0 to `last` of one wave. The last is the same as the first. */
export function flag(last: number): BufferGeometry {
  const geometry = new PlaneGeometry(1.5, 0.9, 30, 12).translate(0.75, 0, 0)
  for (let page = 0; page <= last; page++) {
    addTarget(geometry, `page ${page}`, (point) => {
      const phase = 6 * point.x + 2 * point.y - (2 * Math.PI * page) / last
      point.z = 0.16 * point.x * Math.sin(phase)
      point.y += 0.04 * point.x * Math.cos(phase) - 0.06 * point.x ** 2
    })
  }
  return geometry
}

/** A ball on the ground with the poses `squash`, `lean` and `horns`. */
export function jelly(): BufferGeometry {
  const geometry = new SphereGeometry(0.6, 64, 48).rotateY(-Math.PI / 2).translate(0, 0.6, 0)
  addTarget(geometry, 'squash', (point) => point.multiply(new Vector3(1.3, 0.6, 1.3)))
  addTarget(geometry, 'lean', (point) => (point.x += 0.35 * point.y ** 2))
  addTarget(geometry, 'horns', (point) => {
    const away = Math.hypot(Math.abs(point.x) - 0.3, point.y - 1.12, point.z)
    if (away < 0.25) point.y += 0.2 * (1 + Math.cos((away / 0.25) * Math.PI))
  })
  return geometry
}
