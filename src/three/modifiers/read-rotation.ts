import { Quat } from '../../core/constraints/quat'
import { readTriple } from '../../core/constraints/triple'
import { Vec } from '../../core/constraints/vec'

/** Euler angles (3 numbers in XYZ order, or an `Euler`) or a quaternion (4 numbers, or a `Quaternion`). */
export type Rotation = ArrayLike<number> | { x: number; y: number; z: number; w?: number; order?: string }

const triple = /* @__PURE__ */ new Vec()
const axis = /* @__PURE__ */ new Vec()
const step = /* @__PURE__ */ new Quat()

/** Returns whether all of its numbers are finite. */
export function readRotation(value: Rotation, out: Quat): boolean {
  if (!readTriple(value, triple)) return false
  const isQuaternion = 'x' in value ? 'w' in value : value.length === 4
  if (isQuaternion) {
    out.x = triple.x
    out.y = triple.y
    out.z = triple.z
    out.w = +('x' in value ? value.w! : value[3])
    if (!(Math.abs(out.w) < Infinity)) return false
  } else {
    const order = ('order' in value && value.order) || 'XYZ'
    out.clear()
    for (let i = 0; i < 3; i++) {
      axis.x = order[i] === 'X' ? 1 : 0
      axis.y = order[i] === 'Y' ? 1 : 0
      axis.z = order[i] === 'Z' ? 1 : 0
      axis.size = axis.x * triple.x + axis.y * triple.y + axis.z * triple.z
      out.multiply(out, step.around(axis))
    }
  }
  out.normalize()
  return true
}
