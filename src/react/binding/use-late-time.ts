import { useLayoutEffect } from 'react'
import { isLive, readInput, type Input } from '../../core/time/input'
import { tellWatchers } from '../store'
import type { CanvasStage } from './canvas-stage'

/**
 * Looks at a `time` ref or getter again after the program's `useFrame` callbacks, where drei's `<ScrollControls>`
 * moves its offset. If it differs from `timeOf(subject)`, what it drives is animated again before it is drawn.
 */
export function useLateTime<Subject>(
  stage: CanvasStage,
  input: Input<number> | undefined,
  subject: Subject,
  timeOf: (subject: Subject) => number,
  animate: (subject: Subject, stage: CanvasStage) => void,
): void {
  useLayoutEffect(() => {
    if (!isLive(input)) return
    let last: number | undefined
    return stage.addLateStep(() => {
      const taken = timeOf(subject)
      // One that also moves between frames, as a wall clock does, would have everything posed twice for nothing.
      const wasStill = (last ?? taken) === taken
      last = readInput(input) ?? taken
      if (!wasStill || last === taken) return
      animate(subject, stage)
      tellWatchers()
    })
  }, [stage, input, subject, timeOf, animate])
}
