import { quat } from 'gl-matrix'
import { heap } from '../../../kernel/heap'
import { ROTATION, SCALE } from '../../../kernel/layout'
import { laneOf } from '../../posing/workspace'
import type { Instant } from '../../time/clock'
import type { Step } from './step'

/** For each channel that is off: where it is in a pose, its three numbers, and how fast each changes. */
const STRIDE = 7

/** Three poses, each `interval` further from the moment of a step than the one before. */
export interface Trail {
  poses: Float32Array[]
  /** Negative when they lead into the past. */
  interval: number
}

/** One channel of one bone at a trail's start, and where it would be `ahead` later. */
function follow({ poses, interval }: Trail, at: number, size: number, ahead: number): number[][] {
  const [first, ...others] = poses.map((pose) => Array.from({ length: size }, (_, c) => pose[at + c * 4]))
  const [second, third] = others.map((value) =>
    size === 4 && quat.dot(value, first) < 0 ? value.map((each) => -each) : value,
  )
  const near = second.map((each, c) => each - first[c])
  const far = third.map((each, c) => each - second[c])
  // A loop's seam or a stepped key in one interval is not a velocity.
  const change = Math.hypot(...near) <= 2 * Math.hypot(...far) ? near : far
  return [first, first.map((each, c) => each + (change[c] * ahead) / interval)]
}

/**
 * The turn that takes `to` to `from`, the long way round if `sign` is negative, as its axis times the tangent of
 * a quarter of its angle. That is nearly even up to a half turn, and needs no sine to become a quaternion again.
 */
function turnBetween(from: number[], to: number[], sign: number): number[] {
  const turn = quat.multiply([], from, quat.conjugate([], to))
  const [x, y, z, w] = quat.normalize(turn, turn)
  return [x, y, z].map((each) => (sign * each) / (1 + sign * w))
}

/** How far the bones are from the new state at a step, and how fast that changes. It dies away over the step. */
export class PoseOffset {
  readonly step: Step
  /** If it is only on some bones' rotations, which those are. */
  readonly turned: ReadonlySet<number> | undefined
  /** Positions and scales. */
  readonly #vectors: Float32Array
  readonly #turns: Float32Array

  constructor(step: Step, bones: number, turned: ReadonlySet<number> | undefined, old: Trail, next: Trail) {
    const vectors: number[] = []
    const turns: number[] = []
    const ahead = next.interval
    for (const bone of turned ?? Array(bones).keys()) {
      for (const lane of turned ? [ROTATION] : [0, ROTATION, SCALE]) {
        const at = laneOf(bone) + lane
        const size = lane === ROTATION ? 4 : 3
        if (isSame(old, next, at, size)) continue
        const [from, to] = [old, next].map((trail) => follow(trail, at, size, ahead))
        const sign = size === 4 && quat.dot(from[0], to[0]) < 0 ? -1 : 1
        const [now, soon] = [0, 1].map((i) =>
          size === 4 ? turnBetween(from[i], to[i], sign) : from[i].map((each, c) => each - to[i][c]),
        )
        const list = size === 4 ? turns : vectors
        list.push(at, ...now, ...soon.map((each, c) => (each - now[c]) / ahead))
      }
    }
    this.step = step
    this.turned = turned
    this.#vectors = Float32Array.from(vectors)
    this.#turns = Float32Array.from(turns)
  }

  /** Lays what is left of it on the pose at an address, along a cubic that ends at rest. */
  addTo(pose: number, { time }: Instant): void {
    const { f32 } = heap
    const vectors = this.#vectors
    const turns = this.#turns
    const { span } = this.step
    const u = (time - this.step.time) / span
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

/** Most channels do not move at all, and this spares them the work. */
function isSame(old: Trail, next: Trail, at: number, size: number): boolean {
  for (let i = 0; i < old.poses.length; i++) {
    for (let c = at; c < at + size * 4; c += 4) {
      if (old.poses[i][c] !== old.poses[0][c] || next.poses[i][c] !== old.poses[0][c]) return false
    }
  }
  return true
}
