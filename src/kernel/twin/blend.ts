import { heap } from '../heap'
import { HEAVIEST, POSE_GROUP, ROTATION, SCALE, SUMS_GROUP, WEIGHT, WEIGHTS } from '../layout'
import { hasWeight } from './accumulate'

/** Whether the rotations at two addresses point away from each other. */
function opposed(f32: Float32Array, a: number, b: number): boolean {
  return f32[a] * f32[b] + f32[a + 4] * f32[b + 4] + f32[a + 8] * f32[b + 8] + f32[a + 12] * f32[b + 12] < 0
}

function normalize(f32: Float32Array, at: number): void {
  const x = f32[at]
  const y = f32[at + 4]
  const z = f32[at + 8]
  const w = f32[at + 12]
  const squared = x * x + y * y + z * z + w * w
  const scale = squared > 1e-18 ? 1 / Math.sqrt(squared) : 0
  f32[at] = x * scale
  f32[at + 4] = y * scale
  f32[at + 8] = z * scale
  f32[at + 12] = scale === 0 ? 1 : w * scale
}

export function resolve(sums: number, below: number, out: number, groups: number, mix: number): void {
  const { f32, i32 } = heap
  if (below !== out) f32.copyWithin(out, below, below + groups * POSE_GROUP)
  for (let group = 0; group < groups; group++) {
    for (let channel = 0; channel < 3; channel++) {
      const totals = sums + group * SUMS_GROUP + WEIGHTS + channel * 4
      if (!hasWeight(i32, totals)) continue
      const first = channel === 0 ? 0 : channel === 1 ? ROTATION : SCALE
      for (let lane = 0; lane < 4; lane++) {
        const total = f32[totals + lane]
        if (total === 0) continue
        const sum = sums + group * SUMS_GROUP + first + lane
        const to = out + group * POSE_GROUP + first + lane
        const share = mix && total > 1 ? 1 / total : 1
        let rest = mix && total < 1 ? 1 - total : 0
        if (channel === 1 && rest > 0 && opposed(f32, to, sum + HEAVIEST - ROTATION)) rest = -rest
        f32[to] = f32[sum] * share + f32[to] * rest
        f32[to + 4] = f32[sum + 4] * share + f32[to + 4] * rest
        f32[to + 8] = f32[sum + 8] * share + f32[to + 8] * rest
        if (channel !== 1) continue
        f32[to + 12] = f32[sum + 12] * share + f32[to + 12] * rest
        normalize(f32, to)
      }
    }
  }
  f32.fill(0, sums, sums + groups * SUMS_GROUP)
}

function addTurn(f32: Float32Array, sum: number, reference: number, pose: number): void {
  const weight = f32[sum - ROTATION + WEIGHTS + 4] * f32[WEIGHT]
  const x = f32[sum]
  const y = f32[sum + 4]
  const z = f32[sum + 8]
  const w = f32[sum + 12]
  const rx = f32[reference]
  const ry = f32[reference + 4]
  const rz = f32[reference + 8]
  const rw = f32[reference + 12]
  const cos = x * rx + y * ry + z * rz + w * rw
  const signed = cos < 0 ? -weight : weight
  const dx = (rw * x + rz * y - rx * w - ry * z) * signed
  const dy = (rw * y + rx * z - ry * w - rz * x) * signed
  const dz = (rw * z + ry * x - rz * w - rx * y) * signed
  const dw = cos * signed + 1 - weight
  const px = f32[pose]
  const py = f32[pose + 4]
  const pz = f32[pose + 8]
  const pw = f32[pose + 12]
  f32[pose] = pw * dx + px * dw + py * dz - pz * dy
  f32[pose + 4] = pw * dy + py * dw + pz * dx - px * dz
  f32[pose + 8] = pw * dz + pz * dw + px * dy - py * dx
  f32[pose + 12] = pw * dw - px * dx - py * dy - pz * dz
  normalize(f32, pose)
}

export function addDifference(sums: number, reference: number, pose: number, groups: number): void {
  const { f32 } = heap
  for (let bone = 0; bone < groups * 4; bone++) {
    const sum = sums + (bone >> 2) * SUMS_GROUP + (bone & 3)
    const at = (bone >> 2) * POSE_GROUP + (bone & 3)
    addTurn(f32, sum + ROTATION, reference + at + ROTATION, pose + at + ROTATION)
    for (let c = 0; c < 12; c += 4) {
      f32[pose + at + c] += (f32[sum + c] - f32[reference + at + c]) * f32[sum + WEIGHTS] * f32[WEIGHT]
      const base = f32[reference + at + SCALE + c]
      const ratio = base === 0 ? 1 : f32[sum + SCALE + c] / base
      f32[pose + at + SCALE + c] *= 1 + (ratio - 1) * f32[sum + WEIGHTS + 8] * f32[WEIGHT]
    }
  }
  f32.fill(0, sums, sums + groups * SUMS_GROUP)
}

export function blend(from: number, to: number, out: number, groups: number, mask: number): void {
  const { f32 } = heap
  for (let bone = 0; bone < groups * 4; bone++) {
    const at = (bone >> 2) * POSE_GROUP + (bone & 3)
    const share = f32[mask + bone] * f32[WEIGHT]
    const turn = opposed(f32, from + at + ROTATION, to + at + ROTATION) ? -share : share
    for (let c = 0; c < POSE_GROUP; c += 4) {
      const added = f32[to + at + c] * (c >= ROTATION && c < SCALE ? turn : share)
      f32[out + at + c] = f32[from + at + c] * (1 - share) + added
    }
    normalize(f32, out + at + ROTATION)
  }
}
