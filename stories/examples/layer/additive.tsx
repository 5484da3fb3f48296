import type { ReactElement } from 'react'
import { AnimationTrack, Layer, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  gait?: string
  weight?: number
}

/** A lean is laid on top of any gait, which goes on moving the same bone underneath. */
export default function Additive({ gait = 'Run', weight = 1 }: Props): ReactElement {
  return (
    <Studio from={[0.6, 1.4, 4.2]}>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip={gait} />
        <Layer blend="additive" reference="rest" weight={weight}>
          <AnimationTrack
            target="Spine"
            property="rotation"
            times={[0, 1.5]}
            values={[0, 0, 0.4, 0, 0, -0.4]}
            interpolation="spline"
            duration={3}
          />
        </Layer>
      </Skeleton>
    </Studio>
  )
}
