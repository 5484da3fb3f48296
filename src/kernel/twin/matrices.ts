import { heap } from '../heap'
import {
  BONE_ENTRY,
  BOX,
  BOX_ENTRY,
  JOINT_ENTRY,
  LOCALS_GROUP,
  MARGIN,
  POSE_GROUP,
  ROTATION,
  SCALE,
} from '../layout'

export function localMatrices(pose: number, locals: number, groups: number): void {
  const { f32 } = heap
  for (let bone = 0; bone < groups * 4; bone++) {
    const at = pose + (bone >> 2) * POSE_GROUP + (bone & 3)
    const out = locals + (bone >> 2) * LOCALS_GROUP + (bone & 3)
    const x = f32[at + ROTATION]
    const y = f32[at + ROTATION + 4]
    const z = f32[at + ROTATION + 8]
    const w = f32[at + ROTATION + 12]
    const sx = 2 * f32[at + SCALE]
    const sy = 2 * f32[at + SCALE + 4]
    const sz = 2 * f32[at + SCALE + 8]
    f32[out] = (0.5 - y * y - z * z) * sx
    f32[out + 4] = (x * y + w * z) * sx
    f32[out + 8] = (x * z - w * y) * sx
    f32[out + 12] = (x * y - w * z) * sy
    f32[out + 16] = (0.5 - x * x - z * z) * sy
    f32[out + 20] = (y * z + w * x) * sy
    f32[out + 24] = (x * z + w * y) * sz
    f32[out + 28] = (y * z - w * x) * sz
    f32[out + 32] = (0.5 - x * x - y * y) * sz
    f32[out + 36] = f32[at]
    f32[out + 40] = f32[at + 4]
    f32[out + 44] = f32[at + 8]
  }
}

/** The 4x4 matrix at `left` times the twelve numbers that lie `stride` apart from `right`. */
function multiply(
  f32: Float32Array,
  left: number,
  right: number,
  stride: number,
  out: number,
  rows: number,
): void {
  const ax = f32[left]
  const ay = f32[left + 1]
  const az = f32[left + 2]
  const bx = f32[left + 4]
  const by = f32[left + 5]
  const bz = f32[left + 6]
  const cx = f32[left + 8]
  const cy = f32[left + 9]
  const cz = f32[left + 10]
  for (let column = 0; column < 4; column++, right += 3 * stride, out += rows) {
    const a = f32[right]
    const b = f32[right + stride]
    const c = f32[right + 2 * stride]
    const origin = column === 3
    f32[out] = ax * a + bx * b + cx * c + (origin ? f32[left + 12] : 0)
    f32[out + 1] = ay * a + by * b + cy * c + (origin ? f32[left + 13] : 0)
    f32[out + 2] = az * a + bz * b + cz * c + (origin ? f32[left + 14] : 0)
    if (rows === 4) f32[out + 3] = origin ? 1 : 0
  }
}

export function modelMatrices(bones: number, count: number): void {
  const { f32, i32 } = heap
  for (; count > 0; count--, bones += BONE_ENTRY)
    multiply(f32, i32[bones + 1], i32[bones], 4, i32[bones + 2], 4)
}

export function palette(joints: number, count: number, out: number, rows: number): void {
  const { f32, i32 } = heap
  for (; count > 0; count--, joints += JOINT_ENTRY, out += 4 * rows)
    multiply(f32, i32[joints + 12], joints, 1, out, rows)
}

export function bounds(boxes: number, count: number, palette: number): void {
  const { f32, i32 } = heap
  f32.fill(Infinity, BOX, BOX + 4).fill(-Infinity, BOX + 4, BOX + 8)
  for (; count > 0; count--, boxes += BOX_ENTRY) {
    for (let axis = 0; axis < 3; axis++) {
      const row = palette + i32[boxes + 6] * 16 + axis
      let centre = f32[row + 12]
      let half = 0
      for (let c = 0; c < 3; c++) {
        centre += f32[row + c * 4] * f32[boxes + c]
        half += Math.abs(f32[row + c * 4]) * (f32[boxes + 3 + c] + f32[MARGIN])
      }
      f32[BOX + axis] = Math.min(f32[BOX + axis], centre - half)
      f32[BOX + 4 + axis] = Math.max(f32[BOX + 4 + axis], centre + half)
    }
  }
}
