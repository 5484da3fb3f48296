import type { ReactElement } from 'react'
import { AnimationTrack, Controller, Skeleton, Transition, type StateChange } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  to?: string
  /** Seconds that a change takes. */
  duration?: number
  mode?: 'fade' | 'inertial'
  easing?: 'linear' | 'ease-in' | 'ease-out' | 'ease-in-out'
  /** Whether a gait is entered in step with the one that is left. */
  sync?: boolean
  onChange?: (change: StateChange) => void
}

/** Change state as quickly as you can: nothing jumps. The jump is a one-shot, and hands back by itself, which `onChange` tells of. */
export default function States({
  to = 'run',
  duration = 0.4,
  mode = 'fade',
  easing = 'linear',
  sync = true,
  onChange,
}: Props): ReactElement {
  return (
    <Studio from={[2.6, 1.5, 3.8]} at={[0, 1.05, 0]}>
      <Skeleton model={mannequin()} castShadow>
        <Transition
          to={to}
          duration={duration}
          mode={mode}
          easing={easing}
          sync={sync}
          onChange={onChange}
          pairs={[{ to: 'jump', duration: 0.15 }]}
        >
          <Controller name="idle">
            <AnimationTrack clip="Idle" />
          </Controller>
          <Controller name="walk">
            <AnimationTrack clip="Walk" />
          </Controller>
          <Controller name="run">
            <AnimationTrack clip="Run" />
          </Controller>
          <Controller name="jump" loop={false}>
            <AnimationTrack clip="Jump" />
          </Controller>
        </Transition>
      </Skeleton>
    </Studio>
  )
}
