import { BufferAttribute, BufferGeometry, Vector3 } from 'three'

/** Adds a morph target, with normals, that holds the geometry's vertices as `move` leaves them. */
export function addTarget(geometry: BufferGeometry, name: string, move: (point: Vector3) => void): void {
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
