import { lineage, localOf, type Local } from '../../rig/hierarchy'
import { multiply } from '../columns'
import { newPlace, placeBone, type Place } from '../places'
import type { Body } from './body'

/** One bone to place for each block of frames. */
export interface Step {
  bone: number
  place: Place
  parent: Place
  /** One value, or one for each frame. */
  local: Local
  /** Whether only its rotation matters, as a finger's does. */
  turnsOnly: boolean
  /** For a bone of the target that follows the source: turns it, and keeps its keys from frame `first` on. */
  follow?: (first: number) => void
}

/** A body over one block of frames. The next block overwrites it, so memory does not grow with the clip. */
export interface PosedBody {
  body: Body
  /** By bone, with a value for each frame. */
  places: Place[]
  /** Parents first, and only for the bones that matter. */
  steps: Step[]
}

/** Starts from `pose`, for the bones whose places matter, for those whose rotations do, and for all above them. */
export function poseBody(
  body: Body,
  pose: Float64Array,
  [located, turned]: number[][],
  frames: number,
): PosedBody {
  const { rig, root, contacts } = body
  const withAncestors = (bones: number[]): Set<number> =>
    new Set(bones.flatMap((bone) => lineage(rig, bone).reverse()))
  const full = withAncestors([...located, ...contacts.map(({ bone }) => bone)])
  const places: Place[] = []
  const steps = [...withAncestors([...full, ...turned])].map((bone) => {
    const local = localOf(pose, bone)
    const turnsOnly = !full.has(bone) && local[2].every((scale) => scale > 0)
    places[bone] = newPlace(undefined, 1, frames)
    return { bone, place: places[bone], parent: places[rig.parents[bone]] ?? root, local, turnsOnly }
  })
  return { body, places, steps }
}

export function runSteps(steps: Step[], first: number): void {
  for (const { place, parent, local, turnsOnly, follow } of steps) {
    if (!turnsOnly) placeBone(place, parent, local)
    else if (!follow) multiply(place.rotation, parent.rotation, local[1])
    follow?.(first)
  }
}

/** Copies a block's values into a whole clip's, from frame `first` on. The last block may reach past the end. */
export function keep(all: Float64Array, block: Float64Array, first: number, size: number): void {
  all.set(block.subarray(0, all.length - first * size), first * size)
}
