import { completeThree } from '../three/complete'
import { Model } from '../three/model/model'
import { listNodes } from '../three/model/read-scene'
import { createClips, type MannequinClip } from './motion/clips'
import { createScene } from './scene'
import { isLoose, type MannequinBone } from './skeleton'
import { SPRINGS } from './springs'

let model: ReturnType<typeof mannequin> | undefined

/**
 * A ready-made character that needs no file: 1.75 m tall, standing on y = 0 and facing +Z. It is built on the
 * first call, and every call returns that same model.
 *
 * @example
 * <Skeleton model={mannequin()}>
 *   <AnimationTrack clip="Wave" />
 *   <PoseBlend weights={{ smile: 1 }} />
 * </Skeleton>
 */
export function mannequin(): Model<MannequinClip, MannequinBone, 'Body' | 'Face' | MannequinBone> {
  completeThree()
  if (model) return model
  const scene = createScene()
  // The body's bones and the meshes come first, so that their indices do not depend on what swings.
  const nodes = listNodes('mannequin', scene).sort((a, b) => +isLoose(a.name) - +isLoose(b.name))
  return (model = new Model({ name: 'mannequin', scene, nodes, clips: createClips, springs: () => SPRINGS }))
}
