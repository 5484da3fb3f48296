import { Model } from '../three/model/model'
import { createClips } from './motion/clips'
import { createScene } from './scene'

let model: Model | undefined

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
export function mannequin(): Model {
  return (model ??= new Model({ name: 'mannequin', scene: createScene(), clips: (rig) => createClips(rig) }))
}
