import type { ReactElement } from 'react'
import { AnimationTrack, Bone, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  /** In radians. */
  lean?: number
  armWeight?: number
  headScale?: number
}

/** The walk goes on beneath a lean that is added to it, and an arm and a head that are set outright. */
export default function BonesByHand({ lean = 0.25, armWeight = 1, headScale = 1.2 }: Props): ReactElement {
  return (
    <Studio>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Walk" />
        <Bone name="Spine" mode="add" rotation={[lean, 0, 0]} />
        <Bone name="LeftArm" rotation={[0, 0, 0.7]} weight={armWeight} />
        <Bone name="Head" scale={headScale} />
      </Skeleton>
    </Studio>
  )
}
