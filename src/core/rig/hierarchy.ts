/** Position (3), quaternion (4) and scale (3). */
export const BONE_FLOATS = 10
/** Where each of those begins, and where the last ends. */
export const PART_STARTS = [0, 3, 7, BONE_FLOATS]

/** What measuring a rig needs of it. `Rig` looks up humanoid parts, so the code that finds them knows only this. */
export interface Hierarchy {
  readonly names: readonly string[]
  readonly parents: Int32Array
  readonly order: Int32Array
  readonly rest: Float64Array
  readonly inverseBindMatrices: Float64Array
  readonly humanoid: Readonly<Record<string, string | number>> | undefined
  readonly joints: readonly boolean[]
  readonly skinned: readonly boolean[]
  find(bone: string | number): number
  ownIndexOf(bone: string | number): number
  subtree(bone: number): Int32Array
}

/** One bone's local transform, as views into a pose. */
export type Local = [position: Float64Array, rotation: Float64Array, scale: Float64Array]

export function localOf(pose: Float64Array, bone: number): Local {
  const view = (from: number, to: number): Float64Array =>
    pose.subarray(bone * BONE_FLOATS + from, bone * BONE_FLOATS + to)
  return [view(0, 3), view(3, 7), view(7, 10)]
}

/** The bone and its ancestors, upwards. */
export function lineage(rig: Pick<Hierarchy, 'parents'>, bone = -1): number[] {
  const line = []
  for (; bone >= 0; bone = rig.parents[bone]) line.push(bone)
  return line
}
