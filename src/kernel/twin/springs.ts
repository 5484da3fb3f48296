import { heap } from '../heap'
import {
  ANCHOR_AT,
  AXIS,
  CARRY,
  CENTER_AT,
  FRACTION,
  GRAVITY,
  IDENTITY,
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
import { modelMatrices } from './matrices'
import { Vector } from './vector'

const head = /* @__PURE__ */ new Vector()
const animated = /* @__PURE__ */ new Vector()
const before = /* @__PURE__ */ new Vector()
const moved = /* @__PURE__ */ new Vector()
const reach = /* @__PURE__ */ new Vector()
const axis = /* @__PURE__ */ new Vector()
const about = /* @__PURE__ */ new Vector()
const spare = /* @__PURE__ */ new Vector()

function aim(joint: number, model: number, to: Vector): boolean {
  const { f32, i32 } = heap
  const { size } = to.vectorInto(model).measure()
  if (!(size > 0 && size < 1e18)) return false
  about.cross(axis.read(joint + AXIS), to).measure()
  let cos = size + axis.x * to.x + axis.y * to.y + axis.z * to.z
  if (cos < size * 1e-7 && about.size < size * 1e-6) {
    about.cross(to.read(Math.abs(axis.x) > Math.abs(axis.z) ? IDENTITY + 8 : IDENTITY), axis).measure()
    cos = 0
  }
  const pose = i32[joint + POSE_AT]
  const ax = f32[pose + ROTATION]
  const ay = f32[pose + ROTATION + 4]
  const az = f32[pose + ROTATION + 8]
  const aw = f32[pose + ROTATION + 12]
  const unit = 1 / Math.sqrt(about.size * about.size + cos * cos)
  const x = (f32[pose + ROTATION] = (ax * cos + aw * about.x + ay * about.z - az * about.y) * unit)
  const y = (f32[pose + ROTATION + 4] = (ay * cos + aw * about.y + az * about.x - ax * about.z) * unit)
  const z = (f32[pose + ROTATION + 8] = (az * cos + aw * about.z + ax * about.y - ay * about.x) * unit)
  const w = (f32[pose + ROTATION + 12] = (aw * cos - ax * about.x - ay * about.y - az * about.z) * unit)

  f32[model] = 0.5 - y * y - z * z
  f32[model + 1] = x * y + w * z
  f32[model + 2] = x * z - w * y
  f32[model + 4] = x * y - w * z
  f32[model + 5] = 0.5 - x * x - z * z
  f32[model + 6] = y * z + w * x
  f32[model + 8] = x * z + w * y
  f32[model + 9] = y * z - w * x
  f32[model + 10] = 0.5 - x * x - y * y
  for (let column = 0; column < 12; column += 4) {
    to.read(model + column).vectorFrom(i32[joint + PARENT_AT])
    to.scale(pose + SCALE + column).add(to)
    to.write(model + column)
  }
  return true
}

function keep(joint: number, model: number, state: number, way: Vector, velocity: Vector): void {
  const center = heap.i32[joint + CENTER_AT]
  const anchor = heap.i32[joint + ANCHOR_AT]
  if (center) {
    head.pointInto(center)
    way.vectorInto(center)
    velocity.vectorInto(center)
  }
  head.write(state)
  way.write(state + REACH)
  velocity.write(state + VELOCITY)
  if (!anchor) return
  spare.read(joint + TAIL).pointFrom(model)
  spare.pointInto(anchor).write(state + TIP)
}

function swingJoint(table: number, joint: number, state: number, mode: number): boolean {
  const { f32, i32 } = heap
  const model = i32[joint + MODEL_AT]
  head.read(model + 12)
  animated.read(joint + TAIL).vectorFrom(model)
  if (mode !== START) {
    const anchor = i32[joint + ANCHOR_AT]
    const space = i32[joint + CENTER_AT] || table + CARRY
    const fraction = f32[FRACTION]
    before.read(state + REACH).vectorFrom(space)
    moved.copy(head).add(spare.read(state).pointFrom(space), -1)
    const onwards = 1 / Math.max(fraction, 1e-4)
    moved.x *= onwards
    moved.y *= onwards
    moved.z *= onwards
    spare.read(state + TIP)
    const { size } = (anchor ? spare.pointFrom(anchor).add(head, -1) : animated).measure()

    reach.read(joint + GRAVITY).scale(table + PUSH + 3)
    reach.add(spare.read(table + PUSH)).vectorFrom(table + TURN)
    spare.read(state + VELOCITY).vectorFrom(space)
    reach.add(spare.scale(joint + INERTIA))
    reach.add(before).add(moved, -1)
    spare.copy(animated).size = f32[joint + STIFFNESS]
    if (reach.add(spare.resize()).measure().size ** 2 < 1e-9 * size * size) reach.copy(animated)
    reach.size = size
    collide(joint, head, reach.resize())

    spare.x = before.x + (reach.x - before.x) * fraction
    spare.y = before.y + (reach.y - before.y) * fraction
    spare.z = before.z + (reach.z - before.z) * fraction
    if (aim(joint, model, spare) && mode === STEP) {
      const velocity = moved.add(reach).add(before, -1).measure()
      const isMoving = velocity.size ** 2 > 1e-8 * size * size + 1e-12 * head.measure().size ** 2
      keep(joint, model, state, reach, velocity)
      return isMoving
    }
  }
  if (mode !== SHOW) keep(joint, model, state, animated, moved.read(IDENTITY + 12))
  return false
}

export function swing(table: number, state: number, mode: number): number {
  const { i32 } = heap
  let isMoving = 0
  for (let i = 1; i <= i32[table + RECORDS]; i++) {
    const record = i32[table + RECORDS + i]
    if (i32[record] > JOINT) placeCollider(record)
    else modelMatrices(record + LOCAL_AT, 1)
    if (i32[record] !== JOINT) continue
    if (swingJoint(table, record, state, mode)) isMoving = 1
    state += JOINT_STATE
  }
  return isMoving
}
