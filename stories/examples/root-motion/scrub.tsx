import type { ReactElement } from 'react'
import { AnimationTrack, Controller, RootMotion, Skeleton, Timeline, Transition } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'
import { RADIUS, run, track, walk } from './course'

interface Props {
  time?: number
}

const schedule = [
  { at: 0, to: 'walk' },
  { at: 2, to: 'wave' },
  { at: 4.5, to: 'run' },
  { at: 7, to: 'walk' },
]

/** Scheduled transitions and root motion are a function of time: drag the slider either way, or jump. */
export default function Scrub({ time = 3.2 }: Props): ReactElement {
  return (
    <Studio from={[0, 3, 6.2]} at={[0, 0.6, 0]} aspect={1.1}>
      <Timeline time={time}>
        <Skeleton model={mannequin()} position={[-RADIUS, 0, 0]} castShadow>
          <Transition schedule={schedule} duration={0.5}>
            <Controller name="walk">
              <AnimationTrack clip={walk} />
            </Controller>
            <Controller name="run">
              <AnimationTrack clip={run} />
            </Controller>
            <Controller name="wave" loop={false}>
              <AnimationTrack clip="Wave" />
            </Controller>
          </Transition>
          <RootMotion />
        </Skeleton>
      </Timeline>
      {track}
    </Studio>
  )
}
