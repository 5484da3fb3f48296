import { AnimationTrack, Controller, PoseBlend, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'

export function Hero({ pace }: { pace: number }) {
  return (
    <Skeleton model={mannequin()} position={[0, -0.9, 0]} rotation-y={1}>
      <Controller weight={1 - pace}>
        <AnimationTrack clip="Idle" />
      </Controller>
      <Controller weight={pace}>
        <AnimationTrack clip="Walk" />
      </Controller>
      <PoseBlend weights={{ smile: 0.5 }} />
    </Skeleton>
  )
}
