import { Matrix4, Quaternion, Vector3 } from 'three'
import { across, around, type Finish, type Surface } from '../surface'

/** A cross-section: how far along the axis, its two radii, and how far its centre lies forwards. */
export type Section = readonly [along: number, width: number, depth?: number, forward?: number]

interface LoftOptions extends Finish {
  /** In order along the axis. One with no width closes that end. */
  sections: readonly Section[]
  sides: number
  /** Where the axis starts. Default: the origin. */
  from?: Vector3
  /** Default: up. */
  axis?: Vector3
  /** 2, the default, gives ellipses; more is boxier. */
  squareness?: number
}

/** Stretches a skin over a run of cross-sections. */
export function loft(surface: Surface, options: LoftOptions): void {
  const up = new Vector3(0, 1, 0)
  const { sections, sides, from = new Vector3(), axis = up, squareness = 2 } = options
  const turn = new Quaternion().setFromUnitVectors(up, axis.clone().normalize())
  const place = new Matrix4().makeRotationFromQuaternion(turn).setPosition(from)
  const outline = around(sides, (angle) => {
    const [x, z] = [Math.sin(angle), Math.cos(angle)]
    const size = (Math.abs(x) ** squareness + Math.abs(z) ** squareness) ** (1 / squareness)
    return { x: x / size, z: z / size }
  })
  const rows = sections.map(([along, width, depth = width, forward = 0]) =>
    (width > 0 ? outline : [{ x: 0, z: 0 }]).map(({ x, z }) =>
      new Vector3(x * width, along, z * depth + forward).applyMatrix4(place),
    ),
  )
  surface.sheet(rows, options)
}

/** The sections of an ellipsoid around the start of the axis. */
export function ellipsoid(length: number, width: number, depth: number, count = 7): Section[] {
  return across(count, (t) => {
    const girth = t < 1 ? Math.sin(t * Math.PI) : 0
    return [-length * Math.cos(t * Math.PI), width * girth, depth * girth]
  })
}

/** The sections of a band with rolled edges, such as a cuff. */
export function band(start: number, end: number, width: number, depth = width): Section[] {
  const roll = 0.008
  return [
    [start, width - 2 * roll, depth - 2 * roll],
    [start + roll / 4, width - roll / 2, depth - roll / 2],
    [start + roll * 1.5, width, depth],
    [end - roll * 1.5, width, depth],
    [end - roll / 4, width - roll / 2, depth - roll / 2],
    [end, width - 2 * roll, depth - 2 * roll],
  ]
}
