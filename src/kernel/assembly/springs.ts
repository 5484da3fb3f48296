import {
  ANCHOR_AT,
  AXIS,
  CARRY,
  CENTER_AT,
  FRACTION,
  GRAVITY,
  INERTIA,
  JOINT,
  JOINT_STATE,
  LOCAL_AT,
  MODEL_AT,
  PARENT_AT,
  POSE_AT,
  PUSH,
  REACH,
  RECORDS,
  ROTATION,
  SCALE,
  SHOW,
  START,
  STEP,
  STIFFNESS,
  TAIL,
  TIP,
  TURN,
  VELOCITY,
} from '../layout'
import { collide, placeCollider } from './colliders'
import { add, combine, lerp, mul, mulAdd, pointer, splat, sub } from './lanes'
import { placeBone } from './matrices'
import {
  cross,
  first,
  inner,
  lengthOf,
  pointFrom,
  pointInto,
  resize,
  vectorFrom,
  vectorInto,
} from './vectors'

/** Turns a joint's bone the shortest way until its tail lies along `reach`. Returns false if there is no such way. */
function aim(joint: usize, model: usize, reach: v128): bool {
  const axis = v128.load(joint, AXIS * 4)
  const to = vectorInto(model, reach)
  const size = first(lengthOf(to))
  if (!(size > 0 && size < 1e18)) return false
  let about = cross(axis, to)
  let cos = size + first(inner(axis, to))
  if (cos < size * 1e-7 && first(lengthOf(about)) < size * 1e-6) {
    const isAlongX = abs(first(axis)) > abs(f32x4.extract_lane(axis, 2))
    about = cross(isAlongX ? f32x4(0, 0, 1, 0) : f32x4(1, 0, 0, 0), axis)
    cos = 0
  }
  const bx = first(about)
  const by = f32x4.extract_lane(about, 1)
  const bz = f32x4.extract_lane(about, 2)
  const pose = pointer(load<i32>(joint, POSE_AT * 4))
  const ax = load<f32>(pose, ROTATION * 4)
  const ay = load<f32>(pose, ROTATION * 4 + 16)
  const az = load<f32>(pose, ROTATION * 4 + 32)
  const aw = load<f32>(pose, ROTATION * 4 + 48)
  const unit: f32 = 1 / sqrt<f32>(bx * bx + by * by + bz * bz + cos * cos)
  const x = (ax * cos + aw * bx + ay * bz - az * by) * unit
  const y = (ay * cos + aw * by + az * bx - ax * bz) * unit
  const z = (az * cos + aw * bz + ax * by - ay * bx) * unit
  const w = (aw * cos - ax * bx - ay * by - az * bz) * unit
  store<f32>(pose, x, ROTATION * 4)
  store<f32>(pose, y, ROTATION * 4 + 16)
  store<f32>(pose, z, ROTATION * 4 + 32)
  store<f32>(pose, w, ROTATION * 4 + 48)

  const parent = pointer(load<i32>(joint, PARENT_AT * 4))
  const two = splat(2)
  const c0 = mul(v128.load(parent), two)
  const c1 = mul(v128.load(parent, 16), two)
  const c2 = mul(v128.load(parent, 32), two)
  const i = combine(c0, c1, c2, splat(0.5 - y * y - z * z), splat(x * y + w * z), splat(x * z - w * y))
  const j = combine(c0, c1, c2, splat(x * y - w * z), splat(0.5 - x * x - z * z), splat(y * z + w * x))
  const k = combine(c0, c1, c2, splat(x * z + w * y), splat(y * z - w * x), splat(0.5 - x * x - y * y))
  v128.store(model, mul(i, v128.load32_splat(pose, SCALE * 4)))
  v128.store(model, mul(j, v128.load32_splat(pose, SCALE * 4 + 16)), 16)
  v128.store(model, mul(k, v128.load32_splat(pose, SCALE * 4 + 32)), 32)
  return true
}

function keep(joint: usize, model: usize, state: usize, reach: v128, velocity: v128): void {
  const center = pointer(load<i32>(joint, CENTER_AT * 4))
  const anchor = pointer(load<i32>(joint, ANCHOR_AT * 4))
  const head = v128.load(model, 48)
  v128.store(state, center ? pointInto(center, head) : head)
  v128.store(state, center ? vectorInto(center, reach) : reach, REACH * 4)
  v128.store(state, center ? vectorInto(center, velocity) : velocity, VELOCITY * 4)
  if (anchor) v128.store(state, pointInto(anchor, pointFrom(model, joint + TAIL * 4)), TIP * 4)
}

/** Returns whether a step has moved its tail. */
function swingJoint(table: usize, joint: usize, state: usize, mode: i32): bool {
  const model = pointer(load<i32>(joint, MODEL_AT * 4))
  const head = v128.load(model, 48)
  const animated = vectorFrom(model, joint + TAIL * 4)
  if (mode != START) {
    const center = pointer(load<i32>(joint, CENTER_AT * 4))
    const anchor = pointer(load<i32>(joint, ANCHOR_AT * 4))
    const space = center ? center : table + CARRY * 4
    const fraction = v128.load32_splat(FRACTION * 4)
    const before = vectorFrom(space, state + REACH * 4)
    // Between steps, the head is taken to go on as it has since the last one.
    const moved = f32x4.div(sub(head, pointFrom(space, state)), f32x4.pmax(fraction, splat(1e-4)))
    const boneLength = lengthOf(animated)
    const length = anchor ? lengthOf(sub(pointFrom(anchor, state + TIP * 4), head)) : boneLength

    const gravity = v128.load(joint, GRAVITY * 4)
    const push = mulAdd(gravity, v128.load32_splat(table, PUSH * 4 + 12), v128.load(table, PUSH * 4))
    let reach = combine(
      v128.load(table, TURN * 4),
      v128.load(table, TURN * 4 + 16),
      v128.load(table, TURN * 4 + 32),
      f32x4.shuffle(push, push, 0, 0, 0, 0),
      f32x4.shuffle(push, push, 1, 1, 1, 1),
      f32x4.shuffle(push, push, 2, 2, 2, 2),
    )
    reach = mulAdd(vectorFrom(space, state + VELOCITY * 4), v128.load32_splat(joint, INERTIA * 4), reach)
    reach = add(reach, sub(before, moved))
    reach = mulAdd(animated, f32x4.div(v128.load32_splat(joint, STIFFNESS * 4), boneLength), reach)
    // A tail that lands on its head would point wherever rounding sent it.
    if (first(inner(reach, reach)) < 1e-9 * first(mul(length, length))) reach = animated
    reach = collide(joint, head, resize(reach, length), length)

    if (aim(joint, model, lerp(before, reach, fraction)) && mode == STEP) {
      const velocity = add(sub(reach, before), moved)
      keep(joint, model, state, reach, velocity)
      const least = 1e-8 * first(mul(length, length)) + 1e-12 * (first(inner(head, head)) - 1)
      return first(inner(velocity, velocity)) > least
    }
  }
  // A joint that has lost its way, as under a bone that is scaled to nothing, starts afresh.
  if (mode != SHOW) keep(joint, model, state, animated, splat(0))
  return false
}

export function swing(tableAddress: i32, stateAddress: i32, mode: i32): i32 {
  const table = pointer(tableAddress)
  let state = pointer(stateAddress)
  let list = table + RECORDS * 4
  let isMoving = 0
  for (let left = load<i32>(list); left > 0; left--) {
    list += 4
    const record = pointer(load<i32>(list))
    const kind = load<i32>(record)
    if (kind > JOINT) {
      placeCollider(record)
      continue
    }
    placeBone(record + LOCAL_AT * 4)
    if (kind != JOINT) continue
    isMoving |= i32(swingJoint(table, record, state, mode))
    state += JOINT_STATE * 4
  }
  return isMoving
}
