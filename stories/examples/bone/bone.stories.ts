import type { Meta } from '@storybook/react-vite'
import { slider, story } from '../../pages/story'
import bonesByHand from './bones-by-hand'

export default { title: 'Components/Bone' } satisfies Meta

export const BonesByHand = story(bonesByHand, {
  lean: slider(-0.5, 0.8),
  armWeight: slider(0, 1),
  headScale: slider(0.5, 2),
})
