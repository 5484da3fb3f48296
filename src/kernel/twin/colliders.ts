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
  const { length } = reach
  const hitRadius = f32[joint + HIT_RADIUS]
  const list = i32[joint + COLLIDERS_AT]
  for (let i = 1; i <= i32[list]; i++) {
    const collider = i32[list + i]
    line.read(collider + PLACED_LINE)
    away.read(collider + PLACED_OFFSET).scale(-1)
    const along = away.add(head).add(reach).dot(line)
    if (i32[collider] === PLANE) {
      if (along < hitRadius) reach.add(line, hitRadius - along).scale(length / reach.length)
      continue
    }
    if (along > 0) away.add(line, -Math.min(1, along / line.dot(line)))
    const side = f32[collider + SIDE]
    const distance = away.length
    const depth = hitRadius - side * (distance - f32[collider + RADIUS])
    if (depth > 0 && distance > 0) reach.add(away, (side * depth) / distance).scale(length / reach.length)
  }
}
