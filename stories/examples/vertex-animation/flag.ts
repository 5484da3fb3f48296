import { PlaneGeometry, type BufferGeometry } from 'three'
import { addTarget } from './add-target'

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
