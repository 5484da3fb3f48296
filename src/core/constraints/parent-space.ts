import { heap } from '../../kernel/heap'
import { IDENTITY } from '../../kernel/layout'
import type { Workspace } from '../posing/workspace'
import type { Vec } from './vec'

/**
 * The space in which a bone turns. A turn that is worked out here is exact, however the bones above are scaled,
 * sheared or mirrored.
 */
export class ParentSpace {
  /** Negative in a mirror. */
  determinant = NaN
  #at = 0
  readonly #inverse = new Float64Array(9)

  /** Returns false if the parent is scaled to nothing. Every direction is then zero here. */
  load(workspace: Workspace, bone: number): boolean {
    const parent = workspace.rig.parents[bone]
    const at = (this.#at = parent < 0 ? IDENTITY : workspace.modelOf(parent))
    const m = heap.f32
    const ax = m[at], ay = m[at + 1], az = m[at + 2] // prettier-ignore
    const bx = m[at + 4], by = m[at + 5], bz = m[at + 6] // prettier-ignore
    const cx = m[at + 8], cy = m[at + 9], cz = m[at + 10] // prettier-ignore
    this.determinant = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx)
    const scale = Math.abs(this.determinant) > 1e-60 ? 1 / this.determinant : 0
    const inverse = this.#inverse
    inverse[0] = (by * cz - bz * cy) * scale
    inverse[1] = (bz * cx - bx * cz) * scale
    inverse[2] = (bx * cy - by * cx) * scale
    inverse[3] = (cy * az - cz * ay) * scale
    inverse[4] = (cz * ax - cx * az) * scale
    inverse[5] = (cx * ay - cy * ax) * scale
    inverse[6] = (ay * bz - az * by) * scale
    inverse[7] = (az * bx - ax * bz) * scale
    inverse[8] = (ax * by - ay * bx) * scale
    return scale !== 0
  }

  /** Brings a direction here from model space. */
  enter(v: Vec): Vec {
    const { x, y, z } = v
    const inverse = this.#inverse
    v.x = inverse[0] * x + inverse[1] * y + inverse[2] * z
    v.y = inverse[3] * x + inverse[4] * y + inverse[5] * z
    v.z = inverse[6] * x + inverse[7] * y + inverse[8] * z
    return v
  }

  /** Takes a direction from here to model space. */
  leave(v: Vec): Vec {
    return transformDirection(this.#at, v)
  }

  /** Brings a force here from model space, which takes the transpose where a direction takes the inverse. */
  feel(v: Vec): Vec {
    const { x, y, z } = v
    const m = heap.f32
    const at = this.#at
    v.x = m[at] * x + m[at + 1] * y + m[at + 2] * z
    v.y = m[at + 4] * x + m[at + 5] * y + m[at + 6] * z
    v.z = m[at + 8] * x + m[at + 9] * y + m[at + 10] * z
    return v
  }
}

/** Multiplies a direction by the matrix at an address. */
export function transformDirection(at: number, v: Vec): Vec {
  const { x, y, z } = v
  const m = heap.f32
  v.x = m[at] * x + m[at + 4] * y + m[at + 8] * z
  v.y = m[at + 1] * x + m[at + 5] * y + m[at + 9] * z
  v.z = m[at + 2] * x + m[at + 6] * y + m[at + 10] * z
  return v
}
