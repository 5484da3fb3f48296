import type { Humanoid } from '../../core/humanoid/humanoid'
import { tPoseOf, type TPose } from '../../core/humanoid/t-pose'
import type { Model } from './model'

/** Only a VRM brings its own map of parts, and its rest pose is the T-pose that three-vrm measures from. */
export const tPoseOfModel = ({ rig, nodes }: Model, parts: Humanoid): TPose =>
  tPoseOf(rig, parts, !!rig.humanoid && nodes.length > 0)
