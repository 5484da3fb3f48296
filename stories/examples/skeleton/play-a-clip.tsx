import type { ReactElement } from 'react'
import { AnimationTrack, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  clip?: string
  skinning?: 'gpu' | 'cpu'
}

/** A model and a clip are all that it takes. */
export default function PlayAClip({ clip = 'Walk', skinning = 'gpu' }: Props): ReactElement {
  return (
    <Studio>
      <Skeleton model={mannequin()} skinning={skinning} castShadow>
        <AnimationTrack clip={clip} />
      </Skeleton>
    </Studio>
  )
}
