import type { Meta } from '@storybook/react-vite'
import { choice, slider, story } from '../../pages/story'
import knockDown from './knock-down'

export default { title: 'Components/Ragdoll' } satisfies Meta

export const KnockDown = story(knockDown, {
  reaction: choice('fall', 'flinch'),
  impulse: slider(0, 200, 1),
  drive: slider(0, 1),
})
