import type { Meta } from '@storybook/react-vite'
import { slider, story } from '../../pages/story'
import speed from './speed'
import twoDimensions from './two-dimensions'

export default { title: 'Components/BlendSpace' } satisfies Meta

export const Speed = story(speed, { metresPerSecond: slider(0, 3) })

export const TwoDimensions = story(twoDimensions, { bend: slider(-1, 1), pace: slider(0, 1) })
