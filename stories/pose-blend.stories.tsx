import type { Meta, StoryObj } from '@storybook/react-vite'
import { AnimationTrack, PoseBlend, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { slider } from './parts/controls'
import { Studio } from './parts/studio'

export default { title: 'Components/PoseBlend' } satisfies Meta

const influence = slider(0, 1)

/** The weights name morph targets, on whichever meshes have them. */
export const MorphTargets: StoryObj<Record<'smile' | 'sad' | 'angry' | 'surprised' | 'blink', number>> = {
  args: { smile: 1, sad: 0, angry: 0, surprised: 0, blink: 0 },
  argTypes: { smile: influence, sad: influence, angry: influence, surprised: influence, blink: influence },
  render: (weights) => (
    <Studio from={[0.35, 1.5, 1.4]} at={[0, 1.44, 0]}>
      <Skeleton model={mannequin()}>
        <AnimationTrack clip="Idle" />
        <PoseBlend weights={weights} />
      </Skeleton>
    </Studio>
  ),
}

/** A pose of your own holds morph targets, bone offsets, or both. It is added to whatever plays. */
export const OwnPoses: StoryObj<{ glum: number; bigHead: number }> = {
  args: { glum: 1, bigHead: 0 },
  argTypes: { glum: influence, bigHead: influence },
  render: (weights) => (
    <Studio from={[2.6, 1.2, 3.2]}>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Walk" />
        <PoseBlend
          weights={weights}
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
  ),
}
