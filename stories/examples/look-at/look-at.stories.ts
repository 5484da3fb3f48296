import type { Meta } from '@storybook/react-vite'
import { slider, story } from '../../pages/story'
import watchABall from './watch-a-ball'

export default { title: 'Components/LookAt' } satisfies Meta

export const WatchABall = story(watchABall, {
  weight: slider(0, 1),
  maxAngle: slider(0, 2),
  maxEyeAngle: slider(0, 0.6),
  smooth: slider(0, 2),
})
