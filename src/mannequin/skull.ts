import { Vector3 } from 'three'

// The head is a superellipsoid, so the face and the hat can find its surface by formula.
const CENTRE = 1.48
const WIDTH = 0.19
const HEIGHT = 0.182
const DEPTH = 0.172
const POWER = 2.4

const term = (value: number, radius: number): number => Math.abs(value / radius) ** POWER

/** The direction from the head's centre. Azimuth 0 is the front, and grows towards the left ear. */
export function bearing(azimuth: number, elevation: number): Vector3 {
  return new Vector3().setFromSphericalCoords(1, Math.PI / 2 - elevation, azimuth)
}

/** The point `lift` above the skin in a direction from the head's centre. */
export function onSkull(direction: Vector3, lift = 0): Vector3 {
  const { x, y, z } = direction
  const radius = (term(x, WIDTH) + term(y, HEIGHT) + term(z, DEPTH)) ** (-1 / POWER) + lift
  return new Vector3(x * radius, y * radius + CENTRE, z * radius)
}

/** The point `lift` in front of the face, at `x` and `y` from the head's centre. */
export function onFace(x: number, y: number, lift = 0): Vector3 {
  return new Vector3(x, y + CENTRE, DEPTH * (1 - term(x, WIDTH) - term(y, HEIGHT)) ** (1 / POWER) + lift)
}

/** The skin's normal at a point on or near it. */
export function skullNormal({ x, y, z }: Vector3): Vector3 {
  const slope = (value: number, radius: number): number => (value ? term(value, radius) / value : 0)
  return new Vector3(slope(x, WIDTH), slope(y - CENTRE, HEIGHT), slope(z, DEPTH)).normalize()
}
