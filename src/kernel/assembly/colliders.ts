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
import { add, flipWhereNegative, mul, mulAdd, pointer, splat, sub, transform } from './lanes'
import { cross, first, inner, pointFrom, resize, vectorFrom } from './vectors'

export function placeCollider(collider: usize): void {
  const model = pointer(load<i32>(collider, MODEL_AT * 4))
  v128.store(collider, pointFrom(model, collider + OFFSET * 4), PLACED_OFFSET * 4)
  if (load<i32>(collider) != PLANE) {
    v128.store(collider, vectorFrom(model, collider + LINE * 4), PLACED_LINE * 4)
    return
  }
  const c0 = v128.load(model)
  const c1 = v128.load(model, 16)
  const c2 = v128.load(model, 32)
  const across = cross(c1, c2)
  const normal = transform(across, cross(c2, c0), cross(c0, c1), collider + LINE * 4)
  v128.store(collider, resize(normal, flipWhereNegative(splat(1), inner(across, c0))), PLACED_LINE * 4)
}

/** Pushes a joint's tail, which is `reach` from `head`, out of each of its colliders in turn. */
export function collide(joint: usize, head: v128, reach: v128, length: v128): v128 {
  const hitRadius = load<f32>(joint, HIT_RADIUS * 4)
  let list = pointer(load<i32>(joint, COLLIDERS_AT * 4))
  for (let left = load<i32>(list); left > 0; left--) {
    list += 4
    const collider = pointer(load<i32>(list))
    const line = v128.load(collider, PLACED_LINE * 4)
    let away = add(sub(head, v128.load(collider, PLACED_OFFSET * 4)), reach)
    const along = first(inner(away, line))
    if (load<i32>(collider) == PLANE) {
      if (along < hitRadius) reach = resize(mulAdd(line, splat(hitRadius - along), reach), length)
      continue
    }
    if (along > 0) away = sub(away, mul(line, splat(min<f32>(1, along / first(inner(line, line))))))
    const side = load<f32>(collider, SIDE * 4)
    const distance = sqrt<f32>(first(inner(away, away)))
    const depth = hitRadius - side * (distance - load<f32>(collider, RADIUS * 4))
    if (depth > 0 && distance > 0)
      reach = resize(mulAdd(away, splat((side * depth) / distance), reach), length)
  }
  return reach
}
