import type { ReactElement } from 'react'
import { AnimationTrack, Skeleton, Timeline } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  speed?: number
  paused?: boolean
}

/** The runner on the right has a clock of its own. */
export default function SlowMotion({ speed = 0.2, paused = false }: Props): ReactElement {
  const runner = (x: number) => (
    <Skeleton model={mannequin()} position-x={x} rotation-y={1.1} castShadow>
      <AnimationTrack clip="Run" />
    </Skeleton>
  )
  return (
    <Studio from={[0, 1.4, 4.4]} aspect={1}>
      {runner(-0.75)}
      <Timeline speed={speed} paused={paused}>
        {runner(0.75)}
      </Timeline>
    </Studio>
  )
}
