import { heap } from '../heap'
import {
  ALIGN,
  BLOCK_ENTRY,
  CLIP_HEADER,
  FRACTION,
  HEAVIEST,
  ROTATION,
  SKIP_RESTING,
  WEIGHT,
} from '../layout'

const TO_HEAVIEST = HEAVIEST - ROTATION

/** Adds `count` blocks of vectors. Still ones pass a `next` of 0. */
function addVectors(
  entry: number,
  count: number,
  from: number,
  next: number,
  sums: number,
  mask: number,
): void {
  const { f32, i32 } = heap
  const fraction = f32[FRACTION]
  for (; count > 0; count--, entry += BLOCK_ENTRY, from += 12) {
    for (let lane = 0; lane < 4; lane++) {
      const weight = mask ? f32[WEIGHT] * f32[mask + i32[entry + 2] + lane] : f32[WEIGHT]
      const to = sums + i32[entry]
      f32[sums + i32[entry + 1] + lane] += f32[entry + 4 + lane] * weight
      for (let c = lane; c < 12; c += 4)
        f32[to + c] += (f32[from + c] + (f32[from + next + c] - f32[from + c]) * fraction) * weight
    }
  }
}

function addRotations(
  entry: number,
  count: number,
  from: number,
  next: number,
  sums: number,
  mask: number,
  align: number,
): void {
  const { f32, i32 } = heap
  const fraction = f32[FRACTION]
  for (; count > 0; count--, entry += BLOCK_ENTRY, from += 16) {
    for (let lane = 0; lane < 4; lane++) {
      const weight = mask ? f32[WEIGHT] * f32[mask + i32[entry + 2] + lane] : f32[WEIGHT]
      if (f32[entry + 4 + lane] === 0 || weight === 0) continue
      const a = from + lane
      const b = a + next
      const x = f32[a] + (f32[b] - f32[a]) * fraction
      const y = f32[a + 4] + (f32[b + 4] - f32[a + 4]) * fraction
      const z = f32[a + 8] + (f32[b + 8] - f32[a + 8]) * fraction
      const w = f32[a + 12] + (f32[b + 12] - f32[a + 12]) * fraction
      const to = sums + i32[entry] + lane
      const total = sums + i32[entry + 1] + lane
      const heaviest = to + TO_HEAVIEST
      let scale = weight / Math.sqrt(x * x + y * y + z * z + w * w + 1e-18)
      if (f32[total] === 0) {
        f32[heaviest] = x
        f32[heaviest + 4] = y
        f32[heaviest + 8] = z
        f32[heaviest + 12] = w
      } else if (
        align &&
        x * f32[heaviest] + y * f32[heaviest + 4] + z * f32[heaviest + 8] + w * f32[heaviest + 12] < 0
      ) {
        scale = -scale
      }
      f32[total] += weight
      f32[to] += x * scale
      f32[to + 4] += y * scale
      f32[to + 8] += z * scale
      f32[to + 12] += w * scale
    }
  }
}

export function accumulate(clip: number, frame: number, sums: number, flags: number, mask: number): void {
  const { i32 } = heap
  const align = flags & ALIGN
  const skipped = flags & SKIP_RESTING ? i32[clip + 6] : 0
  const frameSize = i32[clip + 4]
  const from = clip + i32[clip + 5] + frame * frameSize
  const movingVectors = clip + CLIP_HEADER + i32[clip] * BLOCK_ENTRY
  const stillRotations = movingVectors + i32[clip + 1] * BLOCK_ENTRY
  const stillVectors = stillRotations + i32[clip + 2] * BLOCK_ENTRY
  const still = stillVectors + i32[clip + 3] * BLOCK_ENTRY
  addRotations(clip + CLIP_HEADER, i32[clip], from, frameSize, sums, mask, align)
  addVectors(movingVectors, i32[clip + 1], from + i32[clip] * 16, frameSize, sums, mask)
  addRotations(stillRotations, i32[clip + 2], still, 0, sums, mask, align)
  addVectors(stillVectors, i32[clip + 3] - skipped, still + i32[clip + 2] * 16, 0, sums, mask)
}

export function addResting(clip: number, sums: number, mask: number): void {
  const { i32 } = heap
  const end = clip + CLIP_HEADER + (i32[clip] + i32[clip + 1] + i32[clip + 2] + i32[clip + 3]) * BLOCK_ENTRY
  for (let left = i32[clip + 6]; left > 0; left--) {
    const entry = end - left * BLOCK_ENTRY
    if (hasWeight(i32, sums + i32[entry + 1]))
      addVectors(entry, 1, clip + i32[clip + 5] - left * 12, 0, sums, mask)
  }
}

/** Whether any of the four weights at an address is above zero. */
export const hasWeight = (i32: Int32Array, at: number): boolean =>
  (i32[at] | i32[at + 1] | i32[at + 2] | i32[at + 3]) !== 0
