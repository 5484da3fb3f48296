import { HEAVIEST, POSE_GROUP, ROTATION, SCALE, SUMS_GROUP, WEIGHT, WEIGHTS } from '../layout'
import {
  add,
  dot,
  dotAt,
  flipWhereNegative,
  lerp,
  mul,
  mulAdd,
  one,
  pointer,
  splat,
  storeFour,
  storeRotation,
  sub,
} from './lanes'

/** Shares of 1 often add up to a hair less. */
const NEARLY_ONE: f32 = 0.9999998

/** Loads four lanes and leaves zeros, ready for the next blend. */
function take(at: usize): v128 {
  const value = v128.load(at)
  v128.store(at, splat(0))
  return value
}

/** What the sums are multiplied by. */
function sumsShare(total: v128, mix: i32): v128 {
  return mix ? f32x4.div(one(), f32x4.pmax(total, one())) : one()
}

/** What the pose below is multiplied by. */
function belowShare(total: v128, mix: i32): v128 {
  return mix ? f32x4.pmax(sub(one(), total), splat(0)) : v128.and(one(), f32x4.eq(total, splat(0)))
}

function resolveVector(sums: usize, below: usize, out: usize, totals: usize, mix: i32): void {
  let x = v128.load(below)
  let y = v128.load(below, 16)
  let z = v128.load(below, 32)
  if (v128.any_true(v128.load(totals))) {
    const total = take(totals)
    const share = sumsShare(total, mix)
    const rest = belowShare(total, mix)
    x = mulAdd(take(sums), share, mul(x, rest))
    y = mulAdd(take(sums + 16), share, mul(y, rest))
    z = mulAdd(take(sums + 32), share, mul(z, rest))
  }
  v128.store(out, x)
  v128.store(out, y, 16)
  v128.store(out, z, 32)
}

function resolveRotation(sums: usize, below: usize, out: usize, total: v128, mix: i32): void {
  const bx = v128.load(below)
  const by = v128.load(below, 16)
  const bz = v128.load(below, 32)
  const bw = v128.load(below, 48)
  const empty = f32x4.eq(total, splat(0))
  if (v128.any_true(empty)) storeFour(out, bx, by, bz, bw)
  if (!v128.any_true(total)) return
  let x = take(sums)
  let y = take(sums + 16)
  let z = take(sums + 32)
  let w = take(sums + 48)
  // Where the weights reach 1, or are 0, a lane takes all of one side, and no signs need comparing.
  if (v128.any_true(v128.andnot(f32x4.lt(total, splat(NEARLY_ONE)), empty))) {
    const side = dotAt(sums + (HEAVIEST - ROTATION) * 4, bx, by, bz, bw)
    const rest = flipWhereNegative(belowShare(total, mix), side)
    x = mulAdd(bx, rest, x)
    y = mulAdd(by, rest, y)
    z = mulAdd(bz, rest, z)
    w = mulAdd(bw, rest, w)
  }
  storeRotation(out, x, y, z, w, empty)
}

function copyGroup(from: usize, to: usize): void {
  for (let c: usize = 0; from != to && c < usize(POSE_GROUP * 4); c += 80) {
    v128.store(to + c, v128.load(from + c))
    v128.store(to + c, v128.load(from + c, 16), 16)
    v128.store(to + c, v128.load(from + c, 32), 32)
    v128.store(to + c, v128.load(from + c, 48), 48)
    v128.store(to + c, v128.load(from + c, 64), 64)
  }
}

export function resolve(sumsAddress: i32, belowAddress: i32, outAddress: i32, groups: i32, mix: i32): void {
  let sums = pointer(sumsAddress)
  let below = pointer(belowAddress)
  let out = pointer(outAddress)
  for (; groups > 0; groups--, sums += SUMS_GROUP * 4, below += POSE_GROUP * 4, out += POSE_GROUP * 4) {
    const totals = sums + WEIGHTS * 4
    resolveVector(sums, below, out, totals, mix)
    resolveRotation(sums + ROTATION * 4, below + ROTATION * 4, out + ROTATION * 4, take(totals + 16), mix)
    resolveVector(sums + SCALE * 4, below + SCALE * 4, out + SCALE * 4, totals + 32, mix)
  }
}

function addTurn(sums: usize, reference: usize, pose: usize, weight: v128): void {
  const x = take(sums)
  const y = take(sums + 16)
  const z = take(sums + 32)
  const w = take(sums + 48)
  const rx = v128.load(reference)
  const ry = v128.load(reference, 16)
  const rz = v128.load(reference, 32)
  const rw = v128.load(reference, 48)
  // The reference's inverse times the sample, taken `weight` of the short way from the identity.
  const cos = dot(x, y, z, w, rx, ry, rz, rw)
  const signed = flipWhereNegative(weight, cos)
  const dx = mul(sub(mulAdd(rw, x, mul(rz, y)), mulAdd(rx, w, mul(ry, z))), signed)
  const dy = mul(sub(mulAdd(rw, y, mul(rx, z)), mulAdd(ry, w, mul(rz, x))), signed)
  const dz = mul(sub(mulAdd(rw, z, mul(ry, x)), mulAdd(rz, w, mul(rx, y))), signed)
  const dw = mulAdd(cos, signed, sub(one(), weight))

  const px = v128.load(pose)
  const py = v128.load(pose, 16)
  const pz = v128.load(pose, 32)
  const pw = v128.load(pose, 48)
  storeRotation(
    pose,
    add(mulAdd(pw, dx, mul(px, dw)), sub(mul(py, dz), mul(pz, dy))),
    add(mulAdd(pw, dy, mul(py, dw)), sub(mul(pz, dx), mul(px, dz))),
    add(mulAdd(pw, dz, mul(pz, dw)), sub(mul(px, dy), mul(py, dx))),
    sub(mul(pw, dw), mulAdd(px, dx, mulAdd(py, dy, mul(pz, dz)))),
    splat(0),
  )
}

export function addDifference(sumsAddress: i32, referenceAddress: i32, poseAddress: i32, groups: i32): void {
  const weight = v128.load32_splat(WEIGHT * 4)
  let sums = pointer(sumsAddress)
  let reference = pointer(referenceAddress)
  let pose = pointer(poseAddress)
  for (; groups > 0; groups--, sums += SUMS_GROUP * 4, reference += POSE_GROUP * 4, pose += POSE_GROUP * 4) {
    const shift = mul(take(sums + WEIGHTS * 4), weight)
    const turn = mul(take(sums + WEIGHTS * 4 + 16), weight)
    const growth = mul(take(sums + WEIGHTS * 4 + 32), weight)
    addTurn(sums + ROTATION * 4, reference + ROTATION * 4, pose + ROTATION * 4, turn)
    for (let c: usize = 0; c < 48; c += 16) {
      const offset = sub(take(sums + c), v128.load(reference + c))
      v128.store(pose + c, mulAdd(offset, shift, v128.load(pose + c)))
      const base = v128.load(reference + c, SCALE * 4)
      const ratio = f32x4.div(take(sums + c + SCALE * 4), base)
      const factor = lerp(one(), v128.bitselect(one(), ratio, f32x4.eq(base, splat(0))), growth)
      v128.store(pose + c, mul(v128.load(pose + c, SCALE * 4), factor), SCALE * 4)
    }
  }
}

function blendRotation(from: usize, to: usize, out: usize, share: v128): void {
  const ax = v128.load(from)
  const ay = v128.load(from, 16)
  const az = v128.load(from, 32)
  const aw = v128.load(from, 48)
  const bx = v128.load(to)
  const by = v128.load(to, 16)
  const bz = v128.load(to, 32)
  const bw = v128.load(to, 48)
  const keep = sub(one(), share)
  const signed = flipWhereNegative(share, dot(ax, ay, az, aw, bx, by, bz, bw))
  const x = mulAdd(ax, keep, mul(bx, signed))
  const y = mulAdd(ay, keep, mul(by, signed))
  storeRotation(out, x, y, mulAdd(az, keep, mul(bz, signed)), mulAdd(aw, keep, mul(bw, signed)), splat(0))
}

export function blend(
  fromAddress: i32,
  toAddress: i32,
  outAddress: i32,
  groups: i32,
  maskAddress: i32,
): void {
  const weight = v128.load32_splat(WEIGHT * 4)
  for (let group = 0; group < groups; group++) {
    const from = pointer(fromAddress + group * POSE_GROUP)
    const to = pointer(toAddress + group * POSE_GROUP)
    const out = pointer(outAddress + group * POSE_GROUP)
    const by = mul(v128.load(pointer(maskAddress + group * 4)), weight)
    // Most of a mask's groups lie wholly on one side of it.
    const isTo = i32x4.all_true(f32x4.eq(by, one()))
    if (isTo || !v128.any_true(by)) {
      copyGroup(isTo ? to : from, out)
      continue
    }
    blendRotation(from + ROTATION * 4, to + ROTATION * 4, out + ROTATION * 4, by)
    for (let c: usize = 0; c < 48; c += 16) {
      v128.store(out + c, lerp(v128.load(from + c), v128.load(to + c), by))
      v128.store(out + c, lerp(v128.load(from + c, SCALE * 4), v128.load(to + c, SCALE * 4), by), SCALE * 4)
    }
  }
}
