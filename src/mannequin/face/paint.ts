import type { Vector3 } from 'three'
import { onFace } from '../skull'
import { around } from '../surface'

/** A point over the face, in millimetres: left of and above the head's centre, and in front of the skin. */
export function spot(x: number, y: number, lift: number): Vector3 {
  return onFace(x / 1000, y / 1000, lift / 1000)
}

/** The rows of a filled ellipse. */
export function disc(
  x: number,
  y: number,
  width: number,
  height: number,
  lift: number,
  sides = 16,
): Vector3[][] {
  const rim = around(sides, (angle) => spot(x + width * Math.cos(angle), y + height * Math.sin(angle), lift))
  return [rim, [spot(x, y, lift)]]
}
