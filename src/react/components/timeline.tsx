import { useImperativeHandle, useState, type ReactElement, type ReactNode, type Ref } from 'react'
import { Timeline as CoreTimeline, type TimelineOptions } from '../../core/time/timeline'
import { ScopeProvider, useClock } from '../binding/scope'
import { useChanges } from '../binding/use-changes'

/** The props of {@link Timeline}. */
export interface TimelineProps extends TimelineOptions {
  /** Receives the core timeline, which can seek. */
  ref?: Ref<CoreTimeline>
  /** What runs on its time. */
  children?: ReactNode
}

/** What a `<Timeline>`'s ref holds. */
export type Timeline = CoreTimeline

/**
 * Replaces world time for everything below it: to pause or slow a scene, or to drive it from a scroll
 * position, an audio element or a video's frame number.
 *
 * @example
 * <Timeline time={frame / 30}><Scene /></Timeline>
 */
export function Timeline({ time, speed = 1, paused = false, ref, children }: TimelineProps): ReactElement {
  const parent = useClock('Timeline')
  const [timeline] = useState(() => new CoreTimeline(parent, { time, speed, paused }))
  useChanges({ time, speed, paused }, (changes) => {
    if ('time' in changes) return timeline.set({ time, speed, paused })
    if ('speed' in changes) timeline.speed = speed
    if ('paused' in changes) timeline.paused = paused
  })
  useImperativeHandle(ref, () => timeline, [timeline])
  return <ScopeProvider clock={timeline}>{children}</ScopeProvider>
}
