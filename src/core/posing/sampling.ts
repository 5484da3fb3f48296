import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { ALIGN, SUMS_GROUP, WEIGHT } from '../../kernel/layout'
import type { PackedClip } from './packed-clip'
import type { Workspace } from './workspace'

/** The frame that the functions here sample, and how much of it. */
export const sampled = { clipTime: 0.5, position: 0.5, influence: 0.5 }

/** Goes before the first sample of a blend. A blend that was cut short must not spoil the next character's. */
export function startSums(workspace: Workspace): void {
  const { sums, groups } = workspace
  if (workspace.isSumming) heap.f32.fill(0, sums, sums + groups * SUMS_GROUP)
  workspace.isSumming = true
}

/** Writes a clip's pose alone, at full weight and over the pose `below`, to `out`. */
export function sampleAlone(
  workspace: Workspace,
  clip: PackedClip,
  out: number,
  below = workspace.rest,
): void {
  startSums(workspace)
  heap.f32[WEIGHT] = 1
  clip.accumulate(sampled, workspace.sums, ALIGN, 0)
  kernel.resolve(workspace.sums, below, out, workspace.groups, 1)
  workspace.isSumming = false
}

/** Lays a clip's weighted difference from the pose `reference` on `pose`. */
export function addDifference(workspace: Workspace, clip: PackedClip, reference: number, pose: number): void {
  startSums(workspace)
  heap.f32[WEIGHT] = 1
  clip.accumulate(sampled, workspace.sums, 0, 0)
  heap.f32[WEIGHT] = sampled.influence
  kernel.addDifference(workspace.sums, reference, pose, workspace.groups)
  workspace.isSumming = false
}
