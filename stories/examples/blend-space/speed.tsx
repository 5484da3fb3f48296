import type { ReactElement } from 'react'
import { AnimationTrack, BlendSpace, Controller, Skeleton } from 'react-three-sinew'
import { mannequin, MANNEQUIN_SPEEDS } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  metresPerSecond?: number
}

/** The walk takes 1 s and the run 0.7 s, and between them the feet stay in step. */
export default function Speed({ metresPerSecond = 2 }: Props): ReactElement {
  return (
    <Studio from={[3.4, 1.4, 2.6]}>
      <Skeleton model={mannequin()} castShadow>
        <BlendSpace value={metresPerSecond} fade={0.2}>
          <Controller at={0} sync={false}>
            <AnimationTrack clip="Idle" />
          </Controller>
          <Controller at={MANNEQUIN_SPEEDS.Walk}>
            <AnimationTrack clip="Walk" />
          </Controller>
          <Controller at={MANNEQUIN_SPEEDS.Run}>
            <AnimationTrack clip="Run" />
          </Controller>
        </BlendSpace>
      </Skeleton>
    </Studio>
  )
}
