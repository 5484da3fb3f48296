import type { Meta } from '@storybook/react-vite'
import { choice, slider, story } from '../../pages/story'
import aHeadOnASpring from './a-head-on-a-spring'

export default { title: 'Components/Modifier' } satisfies Meta

export const AHeadOnASpring = {
  ...story(aHeadOnASpring, {
    clip: choice('Walk', 'Run', 'Jump'),
    stiffness: slider(100, 1500, 50),
    weight: slider(0, 1),
  }),
  name: 'A Head On A Spring',
}
