import type { ReactElement } from 'react'
import { AnimationTrack, Skeleton, SpringBones, Timeline } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { flight } from './flight'
import { kite } from './kite'
import { Studio } from '../../parts/studio'

interface Props {
  time?: number
  weight?: number
}

/** Drag the time either way. The tail, the cords and the bobble swing, and each frame is the same in any order. */
export default function Scrub({ time = 1.05, weight = 1 }: Props): ReactElement {
  return (
    <Studio from={[0, 1.4, 4]} at={[0, 1.1, 0]} frameloop="demand" aspect={1.1}>
      <Timeline time={time}>
        <Skeleton model={mannequin()} position-x={0.8} rotation-y={-0.6} castShadow>
          <AnimationTrack clip="Jump" />
          <SpringBones weight={weight} />
        </Skeleton>
        <group position={[-0.8, 0.3, -0.4]} scale={0.75}>
          <Skeleton model={kite()} castShadow>
            {flight}
            <SpringBones chains={[{ root: 'Tail1', stiffness: 0.1, gravityPower: 0.5 }]} weight={weight} />
          </Skeleton>
        </group>
      </Timeline>
    </Studio>
  )
}
