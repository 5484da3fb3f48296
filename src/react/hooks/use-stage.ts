import { context } from '@react-three/fiber'
import { useContext, useEffect, useLayoutEffect, useMemo } from 'react'
import { completeThree } from '../../three/complete'
import { SinewError } from '../../core/errors'
import { Stage } from '../../three/stage'
import { CanvasStage } from '../binding/canvas-stage'

// What it spawns may be a crowd, and may be asked for a humanoid's bones at once.
completeThree()

/** The part of a `Stage` that {@link useStage} gives. The canvas animates it. */
export type StageHandle = Pick<Stage, 'time' | 'clock' | 'spawn' | 'spawnCrowd'>

/**
 * The enclosing canvas's stage. Its `time` is the world time that `start`, `active` and `schedule` count in, which
 * fiber's clock is not. Read it when you need it: it causes no render. Dispose of what you spawn.
 *
 * @example
 * const stage = useStage()
 * const onClick = () => setStart(stage.time + 0.5)
 */
export function useStage(): StageHandle {
  const canvas = useContext(context)
  if (!canvas)
    throw new SinewError('missing-parent', 'useStage has no <Canvas> above it. Call it inside one.')
  const stage = CanvasStage.of(canvas)
  // The first is in time for the caller's own layout effects, and the second outlives Suspense.
  useLayoutEffect(() => stage.retain(), [stage])
  useEffect(() => stage.retain(), [stage])
  return useMemo(
    () => ({
      get time() {
        return stage.now
      },
      clock: stage.clock,
      spawn: Stage.prototype.spawn.bind(stage),
      spawnCrowd: Stage.prototype.spawnCrowd.bind(stage),
    }),
    [stage],
  )
}
