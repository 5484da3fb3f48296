import { useLayoutEffect, useMemo } from 'react'
import type { Clip } from '../../core/clip'
import { Controller } from '../../core/time/controller'
import type { Input } from '../../core/time/input'
import { useClock, usePerformer, useScope } from '../binding/scope'

/**
 * Plays a clip that is made to fit the character's shapes. With `time` it follows that; else the controller
 * above it; else one of its own, which starts again for each new `restartFor`.
 */
export function useFaceTrack(
  component: string,
  makeClip: (poseNames: readonly string[]) => Clip,
  { time, restartFor }: { time?: Input<number>; restartFor?: object },
): void {
  const host = usePerformer(component)
  const clock = useClock(component)
  const { controller: above, layer, poses } = useScope()
  // eslint-disable-next-line react-hooks/exhaustive-deps -- a new `restartFor` is what calls for a new clock
  const own = useMemo(() => new Controller({ time }), [time, restartFor])
  const controller = time === undefined && above ? above : own

  useLayoutEffect(
    () =>
      host.use((performer) => {
        const clip = makeClip([...Object.keys(poses ?? {}), ...performer.model.poseNames])
        controller.adopt(clock)
        const track = performer.addTrack({ clip, controller, layer, poses })
        return () => track.remove()
      }),
    [host, clock, controller, layer, poses, makeClip],
  )
}
