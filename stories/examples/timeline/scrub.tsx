import type { ReactElement } from 'react'
import { AnimationTrack, Controller, Skeleton, Timeline } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  time?: number
}

/** Drag the time either way. A pose depends on the time alone, and the canvas draws only when that changes. */
export default function Scrub({ time = 0.68 }: Props): ReactElement {
  return (
    <Studio from={[1.5, 1.7, 6]} at={[0, 1.05, 0]} frameloop="demand" aspect={1.3}>
      <Timeline time={time}>
        {[-2, -1, 0, 1, 2].map((place) => (
          <Skeleton key={place} model={mannequin()} position-x={place * 0.9} castShadow>
            <Controller start={0.4 + place * 0.2} loop={false}>
              <AnimationTrack clip="Jump" />
            </Controller>
          </Skeleton>
        ))}
      </Timeline>
    </Studio>
  )
}
