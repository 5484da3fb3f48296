import { SphereGeometry, Vector3, type BufferGeometry } from 'three'
import { addTarget } from './add-target'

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
