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
import { add, combine, mul, mulAdd, pointer, splat, sub, transform } from './lanes'

function storeColumn(at: usize, x: v128, y: v128, z: v128, scale: v128): void {
  v128.store(at, mul(x, scale))
  v128.store(at, mul(y, scale), 16)
  v128.store(at, mul(z, scale), 32)
}

export function localMatrices(poseAddress: i32, localsAddress: i32, groups: i32): void {
  const one = splat(1)
  let pose = pointer(poseAddress)
  let out = pointer(localsAddress)
  for (; groups > 0; groups--, pose += POSE_GROUP * 4, out += LOCALS_GROUP * 4) {
    const x = v128.load(pose, ROTATION * 4)
    const y = v128.load(pose, ROTATION * 4 + 16)
    const z = v128.load(pose, ROTATION * 4 + 32)
    const w = v128.load(pose, ROTATION * 4 + 48)
    const x2 = add(x, x)
    const y2 = add(y, y)
    const z2 = add(z, z)
    const xx = mul(x, x2)
    const xy = mul(x, y2)
    const xz = mul(x, z2)
    const yy = mul(y, y2)
    const yz = mul(y, z2)
    const zz = mul(z, z2)
    const wx = mul(w, x2)
    const wy = mul(w, y2)
    const wz = mul(w, z2)
    storeColumn(out, sub(one, add(yy, zz)), add(xy, wz), sub(xz, wy), v128.load(pose, SCALE * 4))
    storeColumn(out + 48, sub(xy, wz), sub(one, add(xx, zz)), add(yz, wx), v128.load(pose, SCALE * 4 + 16))
    storeColumn(out + 96, add(xz, wy), sub(yz, wx), sub(one, add(xx, yy)), v128.load(pose, SCALE * 4 + 32))
    v128.store(out, v128.load(pose), 144)
    v128.store(out, v128.load(pose, 16), 160)
    v128.store(out, v128.load(pose, 32), 176)
  }
}

/** Three columns times one bone's lane of the x, y and z at `at`. */
function transformLane(c0: v128, c1: v128, c2: v128, at: usize): v128 {
  return combine(c0, c1, c2, v128.load32_splat(at), v128.load32_splat(at, 16), v128.load32_splat(at, 32))
}

export function placeBone(entry: usize): void {
  const local = pointer(load<i32>(entry))
  const parent = pointer(load<i32>(entry, 4))
  const out = pointer(load<i32>(entry, 8))
  const c0 = v128.load(parent)
  const c1 = v128.load(parent, 16)
  const c2 = v128.load(parent, 32)
  v128.store(out, transformLane(c0, c1, c2, local))
  v128.store(out, transformLane(c0, c1, c2, local + 48), 16)
  v128.store(out, transformLane(c0, c1, c2, local + 96), 32)
  v128.store(out, add(transformLane(c0, c1, c2, local + 144), v128.load(parent, 48)), 48)
}

export function modelMatrices(bonesAddress: i32, count: i32): void {
  for (let entry = pointer(bonesAddress); count > 0; count--, entry += BONE_ENTRY * 4) placeBone(entry)
}

export function palette(jointsAddress: i32, count: i32, outAddress: i32, rows: i32): void {
  let out = pointer(outAddress)
  for (let joint = pointer(jointsAddress); count > 0; count--, joint += JOINT_ENTRY * 4, out += rows * 16) {
    const model = pointer(load<i32>(joint, 48))
    const c0 = v128.load(model)
    const c1 = v128.load(model, 16)
    const c2 = v128.load(model, 32)
    const x = transform(c0, c1, c2, joint)
    const y = transform(c0, c1, c2, joint + 12)
    const z = transform(c0, c1, c2, joint + 24)
    const origin = add(transform(c0, c1, c2, joint + 36), v128.load(model, 48))
    if (rows == 4) {
      v128.store(out, x)
      v128.store(out, y, 16)
      v128.store(out, z, 32)
      v128.store(out, origin, 48)
    } else {
      v128.store(out, f32x4.shuffle(x, y, 0, 1, 2, 4))
      v128.store(out, f32x4.shuffle(y, z, 1, 2, 4, 5), 16)
      v128.store(out, f32x4.shuffle(z, origin, 2, 4, 5, 6), 32)
    }
  }
}

export function bounds(boxesAddress: i32, count: i32, paletteAddress: i32): void {
  const margin = v128.load32_splat(MARGIN * 4)
  let least = splat(Infinity)
  let greatest = splat(-Infinity)
  for (let box = pointer(boxesAddress); count > 0; count--, box += BOX_ENTRY * 4) {
    const matrix = pointer(paletteAddress + load<i32>(box, 24) * 16)
    const c0 = v128.load(matrix)
    const c1 = v128.load(matrix, 16)
    const c2 = v128.load(matrix, 32)
    const centre = add(transform(c0, c1, c2, box), v128.load(matrix, 48))
    const a0 = f32x4.abs(c0)
    const a1 = f32x4.abs(c1)
    const a2 = f32x4.abs(c2)
    const half = mulAdd(add(add(a0, a1), a2), margin, transform(a0, a1, a2, box + 12))
    least = f32x4.pmin(least, sub(centre, half))
    greatest = f32x4.pmax(greatest, add(centre, half))
  }
  v128.store(BOX * 4, least)
  v128.store(BOX * 4, greatest, 16)
}
