import type { Meta } from '@storybook/react-vite'
import { choice, slider, story } from '../../pages/story'
import recordedStream from './recorded-stream'

export default { title: 'Components/LivePose' } satisfies Meta

export const RecordedStream = story(recordedStream, {
  smooth: slider(0, 1),
  release: slider(0, 2),
  weight: slider(0, 1),
  from: choice('spine', 'neck', 'rightShoulder'),
  clip: choice('Idle', 'Walk'),
})
