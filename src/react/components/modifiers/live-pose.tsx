import { LivePose as LivePoseModifier, type LivePoseOptions } from '../../../three/modifiers/live-pose'
import { useScope } from '../../binding/scope'
import { useBuiltIn, type BuiltInProps } from './use-built-in'

/** The props of {@link LivePose}. Its layer, controller and poses are the enclosing ones. */
export type LivePoseProps = BuiltInProps<
  Omit<LivePoseOptions, 'layer' | 'controller' | 'poses'>,
  LivePoseModifier
>

/** What a `<LivePose>`'s ref holds. */
export type LivePose = LivePoseModifier

/**
 * Shows a pose that is streamed from a tracker or the network on the enclosing character, over what it plays.
 *
 * @example
 * <Layer mask={{ from: 'spine' }}><LivePose bones={bonesRef} shapes={faceRef} smooth={0.15} /></Layer>
 */
export function LivePose(props: LivePoseProps): null {
  const {
    bones,
    shapes,
    fade = 0,
    weight = 1,
    smooth = 0,
    release = 0.3,
    timeout = Infinity,
    ref,
    ...shape
  } = props
  const { layer, controller, poses } = useScope()
  useBuiltIn<LivePoseOptions, LivePoseModifier>(
    'LivePose',
    LivePoseModifier,
    { ...shape, layer, controller, poses },
    { bones, shapes, fade, weight, smooth, release, timeout },
    ref,
  )
  return null
}
