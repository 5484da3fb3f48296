import type { Meta } from '@storybook/react-vite'
import { choice, story } from '../../pages/story'
import playAClip from './play-a-clip'
import threeBones from './three-bones'

export default { title: 'Components/Skeleton' } satisfies Meta

export const PlayAClip = story(playAClip, {
  clip: choice('Idle', 'Walk', 'Run', 'Wave', 'Jump', 'Punch', 'PickUp'),
  skinning: choice('gpu', 'cpu'),
})

export const ThreeBones = story(threeBones)
