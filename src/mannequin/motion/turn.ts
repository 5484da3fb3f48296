import { Euler, Quaternion, type EulerOrder } from 'three'

const angles = /* @__PURE__ */ new Euler()

/** A rotation from angles about x, y and z. By default it yaws, then pitches, then rolls. */
export function turn(x: number, y: number, z: number, order: EulerOrder = 'YXZ'): Quaternion {
  return new Quaternion().setFromEuler(angles.set(x, y, z, order))
}

/** The same turn on the other side of the body. */
export function reflect({ x, y, z, w }: Quaternion): Quaternion {
  return new Quaternion(x, -y, -z, w)
}
