// How modifiers change some bones of the pose in a workspace, without working out the others again.
import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { BONE_ENTRY, LOCALS_GROUP, POSE_GROUP } from '../../kernel/layout'
import { BONE_FLOATS } from '../rig/rig'
import { laneOf, type Workspace } from './workspace'

/** Notes that a bone's numbers in the pose have changed. */
export function touchBone(workspace: Workspace, bone: number): void {
  const group = bone >> 2
  if (workspace.endStale === 0 || group < workspace.firstStale) workspace.firstStale = group
  if (group >= workspace.endStale) workspace.endStale = group + 1
}

/** Changes a bone's local transform. Once there are model matrices, follow it with {@link subtreeToModel}. */
export function writeLocal(workspace: Workspace, bone: number, local: Float64Array): void {
  const { f32 } = heap
  for (let c = 0, at = workspace.pose + laneOf(bone); c < BONE_FLOATS; c++) f32[at + c * 4] = local[c]
  touchBone(workspace, bone)
}

function listSubtrees(workspace: Workspace): NonNullable<Workspace['runs']> {
  const { size, order, parents } = workspace.rig
  const places = new Int32Array(size)
  const spans = new Int32Array(size).fill(1)
  workspace.listInOrder(order, () => workspace.subtrees)
  for (let place = size - 1; place >= 0; place--) {
    const bone = order[place]
    places[bone] = place
    if (parents[bone] >= 0) spans[parents[bone]] += spans[bone]
  }
  return { places, spans }
}

/** Makes the model matrices of a bone and all below it; or, after its own was written directly, only of those below. */
export function subtreeToModel(workspace: Workspace, bone: number, childrenOnly = false): void {
  const { pose, locals, firstStale: first, endStale: end } = workspace
  const { places, spans } = (workspace.runs ??= listSubtrees(workspace))
  if (end > 0) kernel.localMatrices(pose + first * POSE_GROUP, locals + first * LOCALS_GROUP, end - first)
  workspace.endStale = 0
  const skipped = childrenOnly ? 1 : 0
  kernel.modelMatrices(workspace.subtrees + (places[bone] + skipped) * BONE_ENTRY, spans[bone] - skipped)
}
