import type { ReactElement } from 'react'
import { AnimationTrack, Attach, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'
import { Sword } from '../../parts/sword'

interface Props {
  clip?: string
}

/** Any JSX can hang on a bone. */
export default function AttachAProp({ clip = 'Walk' }: Props): ReactElement {
  return (
    <Studio>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip={clip} />
        <Attach bone="RightHand" position={[-0.085, -0.03, 0]} rotation-x={-0.8}>
          <Sword />
        </Attach>
      </Skeleton>
    </Studio>
  )
}
