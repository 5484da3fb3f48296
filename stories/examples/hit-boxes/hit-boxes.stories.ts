import type { Meta } from '@storybook/react-vite'
import { choice, slider, story } from '../../pages/story'
import nameTheBone from './name-the-bone'

export default { title: 'Components/HitBoxes' } satisfies Meta

export const NameTheBone = story(nameTheBone, {
  height: slider(0.1, 1.7),
  clip: choice('Idle', 'Walk', 'Wave', 'Jump'),
})
