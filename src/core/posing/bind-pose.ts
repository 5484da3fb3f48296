import { POSE_GROUP } from '../../kernel/layout'
import { bindLocals } from '../rig/bind-locals'
import { writePose, type Workspace } from './workspace'

/** The address of the rig's bind pose. */
export function bindPoseOf(workspace: Workspace): number {
  return workspace.share(bindLocals, (claim) => {
    const address = claim(workspace.groups * POSE_GROUP)
    writePose(address, bindLocals(workspace.rig))
    return address
  })
}
