import { Subtrees } from '../../core/posing/subtrees'
import type { Table, Workspace } from '../../core/posing/workspace'
import { markUsedBones, withAncestors } from '../character/used-bones'
import type { Aim } from '../constraints/rule'
import type { Part } from '../meshes/part'

/** Places each bone as seldom as possible: only those that aims read come before the aims, and follow their turns. */
export interface BonePlan {
  before: Table
  aimed: Subtrees
  after: Table
}

export function planBones(workspace: Workspace, parts: readonly Part[], aims: Aim[]): BonePlan {
  const { rig } = workspace
  const used = markUsedBones(rig, parts, false)
  const tips = aims.flatMap(({ solver }) => solver.tips)
  const isRead = withAncestors(rig, tips)
  return workspace.share(`bones ${used.join('')} around aims on ${isRead.join('')}`, () => {
    const read = rig.order.filter((bone) => isRead[bone])
    return {
      before: workspace.listBones(read),
      aimed: new Subtrees(workspace, read),
      after: workspace.listBones(rig.order.filter((bone) => used[bone] && !isRead[bone])),
    }
  })
}
