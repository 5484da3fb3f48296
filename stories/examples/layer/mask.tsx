import type { ReactElement } from 'react'
import { AnimationTrack, Layer, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  waving?: boolean
  /** The bone from which the mask reaches down. */
  from?: string
  /** Seconds that a change of weight takes. */
  fade?: number
}

/** The wave replaces the walk from one bone down. */
export default function Mask({ waving = true, from = 'Spine1', fade = 0.3 }: Props): ReactElement {
  return (
    <Studio>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Walk" />
        <Layer mask={{ from }} weight={waving ? 1 : 0} fade={fade}>
          <AnimationTrack clip="Wave" />
        </Layer>
      </Skeleton>
    </Studio>
  )
}
