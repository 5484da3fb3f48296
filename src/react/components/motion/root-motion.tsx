import { useLayoutEffect, useMemo, useRef } from 'react'
import { Odometer, RootMotion as CoreRootMotion } from '../../../core/motion/root-motion/root-motion'
import type { RootDelta, RootMotionOptions } from '../../../core/motion/root-motion/root-motion-options'
import { useClock, usePerformer } from '../../binding/scope'

/** The props of {@link RootMotion}. */
export type RootMotionProps<BoneName extends string = string> = Omit<
  RootMotionOptions<NoInfer<BoneName>>,
  'clock'
>

/**
 * Takes the travel out of the enclosing character's clips, and moves the character by it, hands it to `onMove`,
 * or drops it. In a `<Crowd>` each instance travels by itself, in its `matrices`.
 *
 * @example
 * <Skeleton model={hero}><AnimationTrack clip="Walk" /><RootMotion /></Skeleton>
 */
export function RootMotion<BoneName extends string = string>(props: RootMotionProps<BoneName>): null {
  const { mode, bone, turn, vertical, start } = props
  const host = usePerformer('RootMotion')
  const clock = useClock('RootMotion')
  const counts = mode !== 'in-place'
  // eslint-disable-next-line react-hooks/exhaustive-deps -- time spent in place, or on another clock, is not made up for
  const odometer = useMemo(() => new Odometer(), [counts, clock])
  const listener = useRef(props.onMove)
  useLayoutEffect(() => void (listener.current = props.onMove))
  useLayoutEffect(
    () =>
      host.use((performer) => {
        const onMove = (delta: RootDelta): void => listener.current?.(delta)
        const options = { mode, bone, turn, vertical, start, clock, onMove }
        const motion = new CoreRootMotion(performer, options, odometer)
        return () => motion.dispose()
      }),
    [host, clock, odometer, mode, bone, turn, vertical, start],
  )
  return null
}
