import { Vec } from '../../core/constraints/vec'
import type { ModelSpace } from './model-space'

/** The ground's world-space height at a place; `null` or `undefined` where there is none. */
export type Ground = (x: number, z: number) => number | null | undefined

/** The ground is felt under the foot, then a little to either side of it along x and along z. */
const PROBES = [0, 0, -1, 0, 1, 0, 0, -1, 0, 1]
/** The tangent of the steepest tilt that an ankle takes: 45 degrees. */
const STEEPEST = 1

/** The ground under one foot. */
export class Foothold {
  /** The point of the character's own floor that lies under the foot, in world space. */
  readonly floor = new Vec()
  /** In model space: the step from that point to the ground, and the ground's normal. */
  readonly lift = new Vec()
  readonly normal = new Vec()
  /** The same step in world units: negative for a drop. */
  rise = NaN
  /** How far the probes lie from the foot, in world units. */
  stride = NaN
  readonly #heights = new Float64Array(5)

  /** Asks for the heights around `floor`, and returns whether any differs from the last time. */
  feel(ground: Ground): boolean {
    const heights = this.#heights
    let changed = false
    for (let i = 0; i < 5; i++) {
      const height = ground(
        this.floor.x + PROBES[i * 2] * this.stride,
        this.floor.z + PROBES[i * 2 + 1] * this.stride,
      )
      const before = heights[i]
      heights[i] = Infinity
      if (typeof height === 'number' && Math.abs(height) < 1e30) heights[i] = height
      if (heights[i] !== before) changed = true
    }
    return changed
  }

  /** Works out `lift`, `rise` and `normal`. Ground beyond `reach`, in model units, counts for less and less. */
  settle(
    { toModel, toWorld }: ModelSpace,
    up: Vec,
    leg: { readonly reach: number; readonly weight: number },
  ): void {
    const heights = this.#heights
    const { lift, normal } = this
    const m = toModel.elements
    const gap = heights[0] - this.floor.y
    const distance = Math.abs(gap) * Math.sqrt(m[4] * m[4] + m[5] * m[5] + m[6] * m[6])
    const grip = distance < 2 * leg.reach ? leg.weight * Math.min(1, 2 - distance / leg.reach) : 0
    this.rise = grip > 0 ? gap * grip : 0
    lift.x = m[4] * this.rise
    lift.y = m[5] * this.rise
    lift.z = m[6] * this.rise
    normal.copy(up)
    if (grip === 0) return

    for (let i = 1; i < 5; i += 2) {
      const behind = (heights[0] - heights[i]) / this.stride
      const ahead = (heights[i + 1] - heights[0]) / this.stride
      // The gentler side, so that the edge of a stair is not taken for a slope.
      const slope = behind * ahead > 0 ? (Math.abs(behind) < Math.abs(ahead) ? behind : ahead) : 0
      const lean = -Math.max(-STEEPEST, Math.min(STEEPEST, slope))
      if (i === 1) normal.x = lean
      else normal.z = lean
    }
    const { x, z } = normal
    const w = toWorld.elements
    normal.x = w[0] * x + w[1] + w[2] * z
    normal.y = w[4] * x + w[5] + w[6] * z
    normal.z = w[8] * x + w[9] + w[10] * z
    normal.normalize()
    normal.x = up.x + (normal.x - up.x) * grip
    normal.y = up.y + (normal.y - up.y) * grip
    normal.z = up.z + (normal.z - up.z) * grip
    normal.normalize()
  }
}
