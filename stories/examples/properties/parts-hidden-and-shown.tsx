import type { ReactElement } from 'react'
import { AnimationTrack, Controller, Skeleton } from 'react-three-sinew'
import { rocket } from './rocket'
import { Studio } from '../../parts/studio'

interface Props {
  speed?: number
  alpha?: number
}

const toy = rocket()

/** `visible` switches the flame, and `alpha` fades the parachute with all that hangs below it. */
export default function PartsHiddenAndShown({ speed = 1, alpha = 1 }: Props): ReactElement {
  return (
    <Studio from={[2.4, 2.2, 6]} at={[0, 1.5, 0]}>
      {[0, 2.5].map((offset) => (
        <Skeleton key={offset} model={toy} position-x={offset * 0.7 - 0.9} castShadow>
          <Controller speed={speed} offset={offset}>
            <AnimationTrack
              property="position.y"
              times={[0, 1.8]}
              values={[0.4, 1.5]}
              interpolation="spline"
              duration={5}
            />
            <AnimationTrack
              target="Flame"
              property="visible"
              times={[0, 1.5, 5]}
              values={[true, false, false]}
            />
            <AnimationTrack
              target="Parachute"
              property="alpha"
              times={[1.7, 2.1, 4.5, 5]}
              values={[0, 1, 1, 0]}
            />
          </Controller>
          <AnimationTrack property="alpha" times={[0]} values={[alpha]} />
        </Skeleton>
      ))}
    </Studio>
  )
}
