import type { ReactElement } from 'react'
import { AnimationTrack, PoseBlend, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  smile?: number
  sad?: number
  angry?: number
  surprised?: number
  blink?: number
}

/** The weights name morph targets, on whichever meshes have them. */
export default function MorphTargets({
  smile = 1,
  sad = 0,
  angry = 0,
  surprised = 0,
  blink = 0,
}: Props): ReactElement {
  return (
    <Studio from={[0.35, 1.5, 1.4]} at={[0, 1.44, 0]}>
      <Skeleton model={mannequin()}>
        <AnimationTrack clip="Idle" />
        <PoseBlend weights={{ smile, sad, angry, surprised, blink }} />
      </Skeleton>
    </Studio>
  )
}
