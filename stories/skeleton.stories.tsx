import type { Meta, StoryObj } from '@storybook/react-vite'
import { AnimationTrack, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { choice } from './parts/controls'
import { Studio } from './parts/studio'

interface Args {
  clip: string
  skinning: 'gpu' | 'cpu'
}

export default {
  title: 'Skeleton',
  args: { clip: 'Walk', skinning: 'gpu' },
  argTypes: {
    clip: choice('Idle', 'Walk', 'Run', 'Wave', 'Jump', 'Punch', 'PickUp'),
    skinning: choice('gpu', 'cpu'),
  },
} satisfies Meta<Args>

/** A model and a clip are all that it takes. */
export const PlayAClip: StoryObj<Args> = {
  render: ({ clip, skinning }) => (
    <Studio>
      <Skeleton model={mannequin()} skinning={skinning} castShadow>
        <AnimationTrack clip={clip} />
      </Skeleton>
    </Studio>
  ),
}
