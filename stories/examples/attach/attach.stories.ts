import type { Meta } from '@storybook/react-vite'
import { choice, story } from '../../pages/story'
import attachAProp from './attach-a-prop'

export default { title: 'Components/Attach' } satisfies Meta

export const AttachAProp = story(attachAProp, { clip: choice('Idle', 'Walk', 'Run', 'Punch') })
