import type { ReactElement } from 'react'
import { AnimationTrack, Controller, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  /** Walk's weight. Idle has the rest. */
  pace?: number
  /** Seconds that a change of weight takes. */
  fade?: number
}

/** Weights blend the clips. With a `fade`, each change of weight takes that long. */
export default function Blend({ pace = 0.7, fade = 0.3 }: Props): ReactElement {
  return (
    <Studio>
      <Skeleton model={mannequin()} castShadow>
        <Controller weight={1 - pace} fade={fade}>
          <AnimationTrack clip="Idle" />
        </Controller>
        <Controller weight={pace} fade={fade}>
          <AnimationTrack clip="Walk" />
        </Controller>
      </Skeleton>
    </Studio>
  )
}
