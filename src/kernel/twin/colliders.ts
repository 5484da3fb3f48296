import { heap } from '../heap'
import {
  COLLIDERS_AT,
  HIT_RADIUS,
  LINE,
  MODEL_AT,
  OFFSET,
  PLACED_LINE,
  PLACED_OFFSET,
  PLANE,
  RADIUS,
  SIDE,
} from '../layout'
import { Vector } from './vector'

const line = /* @__PURE__ */ new Vector()
const away = /* @__PURE__ */ new Vector()

export function placeCollider(collider: number): void {
  const model = heap.i32[collider + MODEL_AT]
  away.read(collider + OFFSET).pointFrom(model)
  away.write(collider + PLACED_OFFSET)
  line.read(collider + LINE)
  if (heap.i32[collider] === PLANE) line.normalFrom(model)
  else line.vectorFrom(model)
  line.write(collider + PLACED_LINE)
}

export function collide(joint: number, head: Vector, reach: Vector): void {
  const { f32, i32 } = heap
  const hitRadius = f32[joint + HIT_RADIUS]
  const list = i32[joint + COLLIDERS_AT]
  for (let i = 1; i <= i32[list]; i++) {
    const collider = i32[list + i]
    away.copy(head).add(reach)
    away.add(line.read(collider + PLACED_OFFSET), -1)
    line.read(collider + PLACED_LINE).measure()
    const along = away.x * line.x + away.y * line.y + away.z * line.z
    if (i32[collider] === PLANE) {
      line.size = hitRadius - along
      if (along < hitRadius) reach.add(line.resize()).resize()
      continue
    }
    if (along > 0) {
      line.size = Math.min(line.size, along / line.size)
      away.add(line.resize(), -1)
    }
    const side = f32[collider + SIDE]
    const distance = away.measure().size
    const depth = hitRadius - side * (distance - f32[collider + RADIUS])
    away.size = side * depth
    if (depth > 0 && distance > 0) reach.add(away.resize()).resize()
  }
}
