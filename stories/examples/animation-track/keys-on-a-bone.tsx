import type { ReactElement } from 'react'
import { AnimationTrack, Layer, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  interpolation?: 'step' | 'linear' | 'spline'
  /** Seconds until the keys repeat. */
  duration?: number
}

/** With a `target`, keys move one of the character's bones. Here they replace only the clip's head. */
export default function KeysOnABone({ interpolation = 'spline', duration = 2 }: Props): ReactElement {
  return (
    <Studio>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Walk" />
        <Layer>
          <AnimationTrack
            target="Head"
            property="rotation"
            times={[0, duration / 2]}
            values={[0, 0.9, 0, 0, -0.6, 0]}
            interpolation={interpolation}
            duration={duration}
          />
        </Layer>
      </Skeleton>
    </Studio>
  )
}
