import { BONE_FLOATS, type Rig } from '../rig/rig'
import { plus, times, turned, type Vector } from './vectors'

/** Where a bone is in upright space: the model's space, turned so that the body stands on Y and faces Z. */
export interface Place {
  position: Vector
  rotation: Vector
  scale: number
}

/**
 * Every bone's place for a pose of local transforms. Scales count as uniform and positive, so a model under a
 * stretched or mirrored root has its motion stretched or mirrored with it.
 */
export function placeBones(rig: Rig, pose: Float64Array, root: Place): Place[] {
  const places: Place[] = []
  for (const bone of rig.order) {
    const { position, rotation, scale } = places[rig.parents[bone]] ?? root
    const at = bone * BONE_FLOATS
    places[bone] = {
      position: plus(position, turned(rotation, pose.subarray(at)), scale),
      rotation: times(rotation, pose.subarray(at + 3)),
      scale: scale * (Math.abs(Math.cbrt(pose[at + 7] * pose[at + 8] * pose[at + 9])) || 1),
    }
  }
  return places
}

/** The bone and its ancestors, upwards. */
export function lineage(rig: Rig, bone = -1): number[] {
  const line = []
  for (; bone >= 0; bone = rig.parents[bone]) line.push(bone)
  return line
}
