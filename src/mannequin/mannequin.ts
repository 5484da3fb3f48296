import { completeThree } from '../three/complete'
import { Model } from '../three/model/model'
import { createClips, type MannequinClip } from './motion/clips'
import { createScene } from './scene'
import type { MannequinBone } from './skeleton'

let model: Model<MannequinClip, MannequinBone, 'Body' | 'Face' | MannequinBone> | undefined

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
  return (model ??= new Model({ name: 'mannequin', scene: createScene(), clips: createClips }))
}
