import { localOf, type Hierarchy, type Local } from '../rig/hierarchy'
import { addScaled, multiply, rotate, strideOf } from './columns'
import { NO_TURN } from './vectors'

/**
 * Where a bone is in upright space: the model's space, turned so that the body stands on Y and faces Z. It holds
 * one pose, or many frames end to end.
 */
export interface Place {
  position: Float64Array
  rotation: Float64Array
  /** Uniform, and negative for a mirrored bone. */
  scale: Float64Array
}

export function newPlace(turn = NO_TURN, scale = 1, frames = 1): Place {
  const rotation = new Float64Array(4 * frames)
  rotation.set(turn)
  return { position: new Float64Array(3 * frames), rotation, scale: new Float64Array(frames).fill(scale) }
}

/** Mirroring one axis is mirroring all three, and half a turn about that one. Mirroring two is half a turn. */
export function halfTurnOf([x, y, z]: Float64Array): Float64Array {
  const axis = [+(y * z > 0), +(x * z > 0), +(x * y > 0)]
  return Float64Array.from(axis[0] + axis[1] + axis[2] === 1 ? [...axis, 0] : NO_TURN)
}

function multiplyScales(out: Float64Array, parent: Float64Array, local: Float64Array): void {
  const dp = strideOf(parent, 1)
  const dl = strideOf(local, 3)
  for (let o = 0, i = 0, own = 1; o < out.length; o++, i += dl) {
    if (i > 0 || o === 0) own = Math.cbrt(local[i] * local[i + 1] * local[i + 2]) || 1
    out[o] = parent[o * dp] * own
  }
}

/** Places a bone under its parent. Scales count as uniform, so a stretched model has its motion stretched too. */
export function placeBone(out: Place, parent: Place, local: Local): Place {
  const { position, rotation } = out
  const scale = local[2]
  rotate(position, parent.rotation, local[0])
  addScaled(position, parent.position, position, parent.scale)
  multiply(rotation, parent.rotation, local[1])
  if (scale[0] < 0 || scale[1] < 0 || scale[2] < 0) multiply(rotation, rotation, halfTurnOf(scale))
  multiplyScales(out.scale, parent.scale, scale)
  return out
}

/** Every bone's place for a pose of local transforms. */
export function placeBones(rig: Hierarchy, pose: Float64Array, root = newPlace()): Place[] {
  const places: Place[] = []
  for (const bone of rig.order) {
    places[bone] = placeBone(newPlace(), places[rig.parents[bone]] ?? root, localOf(pose, bone))
  }
  return places
}
