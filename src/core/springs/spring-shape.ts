import { mat4, quat, vec3 } from 'gl-matrix'
import { localOf } from '../rig/hierarchy'
import type { Rig } from '../rig/rig'
import type { Joint } from './spring-set'

/** A VRM 0.x leaf's tail. */
const LEAF_LENGTH = 0.07

/** The longest side of the box round a rig's bones at rest. */
export function sizeOf({ restMatrices, size }: Rig): number {
  const sides = [12, 13, 14].map((axis) => {
    let [least, greatest] = [Infinity, -Infinity]
    for (let at = axis; at < size * 16; at += 16) {
      least = Math.min(least, restMatrices[at])
      greatest = Math.max(greatest, restMatrices[at])
    }
    return greatest - least
  })
  return Math.max(...sides) || 1
}

/** Where a joint's tail is in its bone's space. A leaf goes on the way that it came. */
export function tailOf(rig: Rig, { bone, tail }: Joint, isVrm: boolean): number[] {
  const out = [0, 0, 0]
  if (tail >= 0) {
    const matrix: number[] = []
    for (let at = tail; at !== bone; at = rig.parents[at]) {
      const [position, rotation, scale] = localOf(rig.rest, at)
      vec3.transformMat4(out, out, mat4.fromRotationTranslationScale(matrix, rotation, position, scale))
    }
    // A child that sits on its bone, as a mesh does, leaves it a leaf.
    if (isVrm || Math.hypot(...out) > 0) return out
  }
  const [position, rotation, scale] = localOf(rig.rest, bone)
  if (isVrm) vec3.scale(out, vec3.normalize(out, position), LEAF_LENGTH)
  else vec3.divide(out, vec3.transformQuat(out, position, quat.conjugate([], rotation)), scale)
  return out
}

/** How many steps a disturbance takes to die down to a thousandth, by the slower root of the step's recurrence. */
export function stepsToSettle(length: number, pull: number, inertia: number): number {
  const kept = length / (length + Math.max(0, pull))
  const half = (kept * (1 + inertia)) / 2
  const spread = half * half - kept * inertia
  const rate = spread > 0 ? Math.abs(half) + Math.sqrt(spread) : Math.sqrt(kept * inertia)
  return rate < 1 ? Math.log(1e-3) / Math.log(rate) : Infinity
}
