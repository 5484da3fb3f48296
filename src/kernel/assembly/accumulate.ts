import {
  ALIGN,
  BLOCK_ENTRY,
  CLIP_HEADER,
  FRACTION,
  HEAVIEST,
  ROTATION,
  SKIP_RESTING,
  WEIGHT,
  WEIGHTS,
} from '../layout'
import {
  add,
  dot,
  dotAt,
  flipWhereNegative,
  lerp,
  mul,
  mulAdd,
  pointer,
  splat,
  storeFour,
  storeLanes,
  tiny,
} from './lanes'

const TO_HEAVIEST = (HEAVIEST - ROTATION) * 4
const TO_TOTAL = (WEIGHTS + 4 - ROTATION) * 4

function addVector(entry: usize, sums: usize, x: v128, y: v128, z: v128, weight: v128): void {
  const to = sums + pointer(load<i32>(entry))
  const total = sums + pointer(load<i32>(entry, 4))
  v128.store(total, mulAdd(v128.load(entry, 16), weight, v128.load(total)))
  v128.store(to, mulAdd(x, weight, v128.load(to)))
  v128.store(to, mulAdd(y, weight, v128.load(to, 16)), 16)
  v128.store(to, mulAdd(z, weight, v128.load(to, 32)), 32)
}

function addRotation(
  entry: usize,
  sums: usize,
  x: v128,
  y: v128,
  z: v128,
  w: v128,
  weight: v128,
  align: i32,
): void {
  const to = sums + pointer(load<i32>(entry))
  const before = v128.load(to, TO_TOTAL)
  const added = mul(v128.load(entry, 16), weight)
  v128.store(to, add(added, before), TO_TOTAL)

  // Lanes that the block lacks hold zeros, and must not divide by them.
  let scale = f32x4.div(weight, f32x4.sqrt(f32x4.pmax(dot(x, y, z, w, x, y, z, w), tiny())))
  const heaviest = to + TO_HEAVIEST
  if (!v128.any_true(before)) {
    storeFour(heaviest, x, y, z, w)
    storeFour(to, mul(x, scale), mul(y, scale), mul(z, scale), mul(w, scale))
    return
  }
  if (align) {
    // Clips mostly have the same bones, so few blocks are the first for some lanes only.
    const first = f32x4.eq(before, splat(0))
    if (v128.any_true(v128.and(first, added))) storeLanes(heaviest, x, y, z, w, first)
    scale = flipWhereNegative(scale, dotAt(heaviest, x, y, z, w))
  }
  v128.store(to, mulAdd(x, scale, v128.load(to)))
  v128.store(to, mulAdd(y, scale, v128.load(to, 16)), 16)
  v128.store(to, mulAdd(z, scale, v128.load(to, 32)), 32)
  v128.store(to, mulAdd(w, scale, v128.load(to, 48)), 48)
}

/** WEIGHT in each of a block's lanes, times the mask. */
function weightOf(entry: usize, mask: i32): v128 {
  const weight = v128.load32_splat(WEIGHT * 4)
  return mask ? mul(weight, v128.load(pointer(mask + load<i32>(entry, 8)))) : weight
}

export function accumulate(clipAddress: i32, frame: i32, sumsAddress: i32, flags: i32, mask: i32): void {
  const clip = pointer(clipAddress)
  const sums = pointer(sumsAddress)
  const fraction = v128.load32_splat(FRACTION * 4)
  let entry = clip + CLIP_HEADER * 4
  let rotations = load<i32>(clip)
  let vectors = load<i32>(clip, 4)
  let from = clip + pointer(load<i32>(clip, 20) + frame * load<i32>(clip, 16))
  let next = pointer(load<i32>(clip, 16))

  // The moving blocks, and then the still ones, whose next frame is the same frame.
  for (let pass = 0; pass < 2; pass++) {
    for (; rotations > 0; rotations--, entry += BLOCK_ENTRY * 4, from += 64) {
      const weight = weightOf(entry, mask)
      if (mask) if (!v128.any_true(weight)) continue
      const x = lerp(v128.load(from), v128.load(from + next), fraction)
      const y = lerp(v128.load(from, 16), v128.load(from + next, 16), fraction)
      const z = lerp(v128.load(from, 32), v128.load(from + next, 32), fraction)
      const w = lerp(v128.load(from, 48), v128.load(from + next, 48), fraction)
      addRotation(entry, sums, x, y, z, w, weight, flags & ALIGN)
    }
    for (; vectors > 0; vectors--, entry += BLOCK_ENTRY * 4, from += 48) {
      const x = lerp(v128.load(from), v128.load(from + next), fraction)
      const y = lerp(v128.load(from, 16), v128.load(from + next, 16), fraction)
      const z = lerp(v128.load(from, 32), v128.load(from + next, 32), fraction)
      addVector(entry, sums, x, y, z, weightOf(entry, mask))
    }
    rotations = load<i32>(clip, 8)
    vectors = load<i32>(clip, 12)
    from = entry + pointer((rotations + vectors) * BLOCK_ENTRY)
    next = 0
    if (flags & SKIP_RESTING) vectors -= load<i32>(clip, 24)
  }
}

export function addResting(clipAddress: i32, sumsAddress: i32, mask: i32): void {
  const clip = pointer(clipAddress)
  const sums = pointer(sumsAddress)
  const resting = load<i32>(clip, 24)
  const blocks = load<i32>(clip) + load<i32>(clip, 4) + load<i32>(clip, 8) + load<i32>(clip, 12)
  let entry = clip + pointer(CLIP_HEADER + (blocks - resting) * BLOCK_ENTRY)
  let still = clip + pointer(load<i32>(clip, 20) - resting * 12)
  for (let n = resting; n > 0; n--, entry += BLOCK_ENTRY * 4, still += 48) {
    if (!v128.any_true(v128.load(sums + pointer(load<i32>(entry, 4))))) continue
    const weight = weightOf(entry, mask)
    addVector(entry, sums, v128.load(still), v128.load(still, 16), v128.load(still, 32), weight)
  }
}
