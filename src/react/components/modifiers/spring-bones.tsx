import { useLayoutEffect } from 'react'
import { SpringBones as Springs, type SpringBonesOptions } from '../../../three/modifiers/spring-bones'
import { useCanvasStage } from '../../binding/scope'
import { useBuiltIn, type BuiltInProps } from './use-built-in'

/** The props of {@link SpringBones}. */
export type SpringBonesProps<BoneName extends string = string> = BuiltInProps<
  SpringBonesOptions<NoInfer<BoneName>>,
  Springs
>

/** What a `<SpringBones>`'s ref holds. */
export type SpringBones = Springs

/**
 * Swings the enclosing character's hair, cloth or tail: a VRM's own chains, or any that you name.
 *
 * @example
 * <SpringBones wind={[0.5, 0, 0]} />
 * <SpringBones chains={[{ root: 'Tail', stiffness: 2 }]} />
 */
export function SpringBones<BoneName extends string = string>(props: SpringBonesProps<BoneName>): null {
  const { fade = 0, weight = 1, gravity, wind, ref, ...shape } = props
  const stage = useCanvasStage('SpringBones')
  const settings = { fade, weight, gravity, wind }
  const springs = useBuiltIn<SpringBonesOptions, Springs>('SpringBones', Springs, shape, settings, ref)
  // The program moves its characters in `useFrame`, after the frame's steps have been taken.
  useLayoutEffect(() => stage.addLateStep(() => springs.current?.simulation?.retake()), [stage, springs])
  return null
}
