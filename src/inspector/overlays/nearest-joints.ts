import type { Rig } from '../../core/rig/rig'

/** For each node, itself if it is a joint, or else the nearest joint above it, or else -1. With no joints, all are. */
export function nearestJoints({ joints, parents, order }: Rig): Int32Array {
  const hasJoints = joints.includes(true)
  const nearest = new Int32Array(parents.length)
  for (const bone of order) nearest[bone] = joints[bone] || !hasJoints ? bone : (nearest[parents[bone]] ?? -1)
  return nearest
}
