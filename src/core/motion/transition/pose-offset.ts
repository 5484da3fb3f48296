import { quat, vec4 } from 'gl-matrix'
import { heap } from '../../../kernel/heap'
import { POSE_GROUP, ROTATION, SCALE } from '../../../kernel/layout'
import { laneOf, type Workspace } from '../../posing/workspace'
import type { Moment } from '../../time/moment'

/** A trail is this many poses, each an interval further from the moment of a step than the one before. */
export const TRAIL = 3
/** For each channel that is off: where it is in a pose, its three numbers, and how fast each changes. */
const STRIDE = 7

/** When a step begins, how long it takes, and the interval of its trails. */
interface Timing {
  time: number
  span: number
  interval: number
}

const vector = (): Float64Array => new Float64Array(4)
const [first, second, third] = [vector(), vector(), vector()]
const trail = [first, second, third]
/** One channel at the step and an interval later: as it would have gone on, and in the new state. */
const [from, fromSoon, to, toSoon] = [vector(), vector(), vector(), vector()]

/** Reads one channel at a trail's start into `now`, and where it is an interval later into `soon`. */
function follow(
  at: number,
  stride: number,
  size: number,
  way: number,
  now: Float64Array,
  soon: Float64Array,
): void {
  for (let i = 0; i < TRAIL; i++) {
    for (let c = 0; c < 4; c++) trail[i][c] = c < size ? heap.f32[at + i * stride + c * 4] : 0
    if (size === 4 && quat.dot(trail[i], first) < 0) quat.scale(trail[i], trail[i], -1)
  }
  // A loop's seam or a stepped key in one interval is not a velocity.
  const isNear = vec4.squaredDistance(first, second) <= 4 * vec4.squaredDistance(second, third)
  for (let c = 0; c < 4; c++) {
    now[c] = first[c]
    soon[c] = first[c] + way * (isNear ? second[c] - first[c] : third[c] - second[c])
  }
}

/**
 * Replaces `a` by the turn that takes `b` to it, the long way round if `sign` is negative, as its axis times the
 * tangent of a quarter of its angle. That is nearly even up to a half turn, and needs no sine to become a quaternion.
 */
function turnBetween(a: Float64Array, b: Float64Array, sign: number): void {
  quat.normalize(a, quat.multiply(a, a, quat.conjugate(b, b)))
  for (let c = 0; c < 3; c++) a[c] = (sign * a[c]) / (1 + sign * a[3])
}

const takeAway = (a: Float64Array, b: Float64Array): void => void vec4.subtract(a, a, b)

/** Most channels do not move at all, and this spares them the work. */
function isStill(at: number, stride: number, size: number): boolean {
  const { f32 } = heap
  for (let i = 1; i < 2 * TRAIL; i++)
    for (let c = at; c < at + size * 4; c += 4) if (f32[c + i * stride] !== f32[c]) return false
  return true
}

/** How far the bones are from the new state at a step, and how fast that changes. It dies away over the step. */
export class PoseOffset {
  /** If it is only on some bones' rotations, which those are. */
  readonly turned: readonly number[] | undefined
  readonly #timing: Timing
  /** Positions and scales. */
  readonly #vectors: number[] = []
  readonly #turns: number[] = []

  /** At `trails` lies the trail that leads into the past, and then the new state's. */
  constructor(
    { rig, groups }: Workspace,
    trails: number,
    turned: readonly number[] | undefined,
    timing: Timing,
  ) {
    const stride = groups * POSE_GROUP
    this.turned = turned
    this.#timing = timing
    for (const bone of turned ?? rig.order) {
      for (const lane of turned ? [ROTATION] : [0, ROTATION, SCALE]) {
        const at = laneOf(bone) + lane
        const size = lane === ROTATION ? 4 : 3
        if (isStill(trails + at, stride, size)) continue
        follow(trails + at, stride, size, -1, from, fromSoon)
        follow(trails + TRAIL * stride + at, stride, size, 1, to, toSoon)
        const sign = quat.dot(from, to) < 0 ? -1 : 1
        const subtract = size === 4 ? turnBetween : takeAway
        subtract(from, to, sign)
        subtract(fromSoon, toSoon, sign)
        const list = size === 4 ? this.#turns : this.#vectors
        list.push(at, from[0], from[1], from[2])
        for (let c = 0; c < 3; c++) list.push((fromSoon[c] - from[c]) / timing.interval)
      }
    }
  }

  /** Lays what is left of it on the pose at an address, along a cubic that ends at rest. */
  addTo(pose: number, { time }: Moment): void {
    const { f32 } = heap
    const vectors = this.#vectors
    const turns = this.#turns
    const { span } = this.#timing
    const u = (time - this.#timing.time) / span
    if (u >= 1) return
    const left = (1 + 2 * u) * (1 - u) * (1 - u)
    const drift = span * u * (1 - u) * (1 - u)
    for (let i = 0; i < vectors.length; i += STRIDE) {
      const at = pose + (vectors[i] | 0)
      for (let c = 0; c < 3; c++) f32[at + c * 4] += vectors[i + 1 + c] * left + vectors[i + 4 + c] * drift
    }
    for (let i = 0; i < turns.length; i += STRIDE) {
      const at = pose + (turns[i] | 0)
      let x = turns[i + 1] * left + turns[i + 4] * drift
      let y = turns[i + 2] * left + turns[i + 5] * drift
      let z = turns[i + 3] * left + turns[i + 6] * drift
      const scale = 2 / (1 + x * x + y * y + z * z)
      const w = scale - 1
      x *= scale
      y *= scale
      z *= scale
      const qx = f32[at]
      const qy = f32[at + 4]
      const qz = f32[at + 8]
      const qw = f32[at + 12]
      f32[at] = w * qx + x * qw + y * qz - z * qy
      f32[at + 4] = w * qy + y * qw + z * qx - x * qz
      f32[at + 8] = w * qz + z * qw + x * qy - y * qx
      f32[at + 12] = w * qw - x * qx - y * qy - z * qz
    }
  }
}
