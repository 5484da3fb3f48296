import { vec3 } from 'gl-matrix'
import { bindLocals } from '../rig/bind-locals'
import { localOf, type Hierarchy } from '../rig/hierarchy'
import { isSameTurn } from './vectors'

/** The pose that a rig is measured in. */
export interface ReferencePose {
  pose: Float64Array
  /** The bones that were saved in another pose. */
  posed: number[]
}

/** The pose that the skin was bound in, or the saved one where there is no skin. */
export function referencePose(rig: Hierarchy, inverses?: Float64Array): ReferencePose {
  const pose = bindLocals(rig, inverses)
  const posed: number[] = []
  let stretched = 0
  for (const bone of rig.order) {
    const [bound, saved] = [pose, rig.rest].map((each) => localOf(each, bone))
    const length = vec3.length(saved[0])
    const differs =
      rig.skinned[bone] &&
      (vec3.distance(bound[0], saved[0]) > 1e-3 * length + 1e-6 || !isSameTurn(bound[1], saved[1]))
    // Scale is never retargeted, so each bone keeps its own.
    for (const part of differs ? [2] : [0, 1, 2]) bound[part].set(saved[part])
    if (differs) posed.push(bone)
    if (rig.skinned[bone]) stretched += Math.abs(vec3.length(bound[0]) - length) > length / 2 ? 1 : -1
  }
  // Where vertices are stored in their bones' own spaces, the matrices are no pose at all.
  return stretched > 0 ? { pose: rig.rest, posed: [] } : { pose, posed }
}
