import { quat } from 'gl-matrix'
import { heap } from '../../../kernel/heap'
import { ROTATION, SCALE } from '../../../kernel/layout'
import { laneOf } from '../../posing/workspace'
import type { Instant } from '../../time/clock'
import type { Step } from './step'

/** A bone's position, rotation vector and scale, then how fast each changes. */
const VELOCITY = 9
const STRIDE = 18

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

/** The rotation vector that takes `to` to `from`, the long way round if `sign` is negative. */
function turnBetween(from: number[], to: number[], sign: number): number[] {
  const [x, y, z, w] = quat.multiply([], from, quat.conjugate([], to))
  const sine = Math.hypot(x, y, z)
  return [x, y, z].map((each) => (sine > 0 ? (sign * each * 2 * Math.atan2(sine, sign * w)) / sine : 0))
}

/** How far the bones are from the new state at a step, and how fast that changes. It dies away over the step. */
export class PoseOffset {
  readonly step: Step
  readonly #numbers: Float64Array

  constructor(step: Step, bones: number, old: Trail, next: Trail) {
    this.step = step
    this.#numbers = new Float64Array(bones * STRIDE)
    const ahead = next.interval
    for (let bone = 0; bone < bones; bone++) {
      ;[0, ROTATION, SCALE].forEach((lane, part) => {
        const at = laneOf(bone) + lane
        if (isSame(old, next, at, part === 1 ? 4 : 3)) return
        const [from, to] = [old, next].map((trail) => follow(trail, at, part === 1 ? 4 : 3, ahead))
        const sign = part === 1 && quat.dot(from[0], to[0]) < 0 ? -1 : 1
        const [now, soon] = [0, 1].map((i) =>
          part === 1 ? turnBetween(from[i], to[i], sign) : from[i].map((each, c) => each - to[i][c]),
        )
        this.#numbers.set(now, bone * STRIDE + part * 3)
        this.#numbers.set(
          soon.map((each, c) => (each - now[c]) / ahead),
          bone * STRIDE + VELOCITY + part * 3,
        )
      })
    }
  }

  /** Lays what is left of it on the pose at an address, along a cubic that ends at rest. */
  addTo(pose: number, { time }: Instant): void {
    const { f32 } = heap
    const numbers = this.#numbers
    const { span } = this.step
    const u = (time - this.step.time) / span
    if (u >= 1) return
    const left = (1 + 2 * u) * (1 - u) ** 2
    const drift = span * u * (1 - u) ** 2
    for (let from = 0, bone = 0; from < numbers.length; from += STRIDE, bone++) {
      const at = pose + laneOf(bone)
      for (let c = 0; c < 3; c++) {
        f32[at + c * 4] += numbers[from + c] * left + numbers[from + VELOCITY + c] * drift
        f32[at + SCALE + c * 4] += numbers[from + 6 + c] * left + numbers[from + VELOCITY + 6 + c] * drift
      }
      let x = numbers[from + 3] * left + numbers[from + VELOCITY + 3] * drift
      let y = numbers[from + 4] * left + numbers[from + VELOCITY + 4] * drift
      let z = numbers[from + 5] * left + numbers[from + VELOCITY + 5] * drift
      const angle = Math.sqrt(x * x + y * y + z * z)
      if (angle === 0) continue
      const sine = Math.sin(angle / 2) / angle
      const w = Math.cos(angle / 2)
      x *= sine
      y *= sine
      z *= sine
      const qx = f32[at + ROTATION]
      const qy = f32[at + ROTATION + 4]
      const qz = f32[at + ROTATION + 8]
      const qw = f32[at + ROTATION + 12]
      f32[at + ROTATION] = w * qx + x * qw + y * qz - z * qy
      f32[at + ROTATION + 4] = w * qy + y * qw + z * qx - x * qz
      f32[at + ROTATION + 8] = w * qz + z * qw + x * qy - y * qx
      f32[at + ROTATION + 12] = w * qw - x * qx - y * qy - z * qz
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
