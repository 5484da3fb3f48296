import { useImperativeHandle, useState, type ReactElement, type ReactNode, type Ref } from 'react'
import type { Animator } from '../../core/animator'
import type { Dependent } from '../../core/time/clock'
import { Timeline as CoreTimeline, type TimelineOptions } from '../../core/time/timeline'
import type { CanvasStage } from '../binding/canvas-stage'
import { ScopeProvider, useCanvasStage, useClock } from '../binding/scope'
import { useChanges } from '../binding/use-changes'
import { useLateTime } from '../binding/use-late-time'

/** The props of {@link Timeline}. */
export interface TimelineProps extends TimelineOptions {
  /** Receives the core timeline, which can seek. */
  ref?: Ref<CoreTimeline>
  /** What runs on its time. */
  children?: ReactNode
}

/** What a `<Timeline>`'s ref holds. */
export type Timeline = CoreTimeline

/** Animates only what runs on one timeline. */
class Followers {
  readonly timeline: CoreTimeline
  readonly #dependents: Set<Dependent>
  readonly #list: Animator[] = []

  constructor(timeline: CoreTimeline) {
    this.timeline = timeline
    this.#dependents = timeline.dependents[0]
  }

  animate(stage: CanvasStage): void {
    let count = 0
    for (const animator of this.#dependents) this.#list[count++] = animator as Animator
    this.#list.length = count
    stage.animateOnly(this.#list, stage.time)
  }
}

const timeOf = ({ timeline }: Followers): number => timeline.time
const animate = (followers: Followers, stage: CanvasStage): void => followers.animate(stage)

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
  const [followers] = useState(() => new Followers(timeline))
  useLateTime(useCanvasStage('Timeline'), time, followers, timeOf, animate)
  useImperativeHandle(ref, () => timeline, [timeline])
  return <ScopeProvider clock={timeline}>{children}</ScopeProvider>
}
