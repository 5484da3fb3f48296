import type { ReactElement } from 'react'
import { AnimationTrack, Controller, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  speed?: number
  loop?: boolean | 'pingpong'
  paused?: boolean
}

/** Change the speed or the loop as it plays: the pose never jumps. */
export default function Playback({ speed = 1, loop = true, paused = false }: Props): ReactElement {
  return (
    <Studio from={[2.2, 1.6, 4.4]} at={[0, 1.05, 0]}>
      <Skeleton model={mannequin()} castShadow>
        <Controller speed={speed} loop={loop} paused={paused}>
          <AnimationTrack clip="Jump" />
        </Controller>
      </Skeleton>
    </Studio>
  )
}
