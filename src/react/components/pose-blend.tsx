import { useLayoutEffect, useRef, type ReactElement, type ReactNode } from 'react'
import type { Pose } from '../../core/pose'
import { isLive, readInput, type Input } from '../../core/time/input'
import type { PoseInfluences, PoseWeights } from '../../three/character/pose-weights'
import { ScopeProvider, useClock, usePerformer, useScope } from '../binding/scope'
import { useContent } from '../binding/use-content'
import { useController } from '../binding/use-controller'

/** The props of {@link PoseBlend}. */
export interface PoseBlendProps {
  /**
   * Influences by the name of a morph target or a pose, or a ref or getter of them all. They add up, and are never
   * normalised.
   */
  weights?: Input<PoseInfluences>
  /** Poses of your own: morph influences, bone offsets, or a frame of a clip. */
  poses?: Readonly<Record<string, Pose>>
  /** Tracks whose `property` is `pose.<name>` add keyframed influences. */
  children?: ReactNode
}

const NO_WEIGHTS: Record<string, Input<number>> = {}

/**
 * Adds named shapes to the enclosing character, over whatever it plays.
 *
 * @example
 * <PoseBlend weights={{ smile: 0.6, blink: blinkRef }} />
 */
export function PoseBlend({ weights = NO_WEIGHTS, poses: ownPoses, children }: PoseBlendProps): ReactElement {
  const host = usePerformer('PoseBlend')
  const clock = useClock('PoseBlend')
  const ownController = useController({})
  const { controller = ownController, layer, poses: above } = useScope()
  const poses = useContent({ ...above, ...ownPoses })
  const names = useContent(!isLive(weights) && Object.keys(weights))
  const blend = useRef<PoseWeights>(null)
  const latest = useRef(weights)

  useLayoutEffect(
    () =>
      host.use((performer) => {
        controller.adopt(clock)
        const first = names
          ? Object.fromEntries(names.map((name) => [name, 0]))
          : () => readInput(latest.current)
        blend.current = performer.blendPoses(first, { controller, layer, poses })
        return blend.current.remove
      }),
    [host, clock, controller, layer, poses, names],
  )
  useLayoutEffect(() => {
    latest.current = weights
    if (isLive(weights)) host.current?.edit()
    else blend.current?.set(weights)
  })
  return <ScopeProvider poses={poses}>{children}</ScopeProvider>
}
