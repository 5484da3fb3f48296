import type { ReactElement } from 'react'
import { AnimationTrack, PoseBlend, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  glum?: number
  bigHead?: number
}

/** A pose of your own holds morph targets, bone offsets, or both. It is added to whatever plays. */
export default function OwnPoses({ glum = 1, bigHead = 0 }: Props): ReactElement {
  return (
    <Studio from={[2.6, 1.2, 3.2]}>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Walk" />
        <PoseBlend
          weights={{ glum, bigHead }}
          poses={{
            glum: {
              morphs: { sad: 1, blink: 0.3 },
              bones: { Spine1: { quaternion: [0.14, 0, 0, 0.99] }, Head: { quaternion: [0.1, 0, 0, 0.995] } },
            },
            bigHead: { bones: { Head: { scale: [1.5, 1.5, 1.5] } } },
          }}
        />
      </Skeleton>
    </Studio>
  )
}
