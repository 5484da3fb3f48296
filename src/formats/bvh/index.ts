import type { Reader } from '../model-data'
import { readHierarchy } from './hierarchy'
import { readMotion } from './motion'
import { Words } from './words'

/** Reads a BVH motion capture: a rig with no meshes, and one clip. */
export const read: Reader = async (bytes, context) => {
  const words = new Words(bytes, context.name)
  const hierarchy = readHierarchy(words, context.name)
  const channels = readMotion(words, hierarchy, context)
  return { nodes: hierarchy.joints, clips: channels.length > 0 ? [{ name: 'animation_0', channels }] : [] }
}
