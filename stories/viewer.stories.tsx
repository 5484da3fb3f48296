import type { Meta, StoryObj } from '@storybook/react-vite'
import { Viewer } from './viewer/viewer'

export default {
  title: 'Tools/Viewer',
  tags: ['full-page', '!autodocs'],
} satisfies Meta

/** Drop a model on it, with the files that it refers to, or their whole folder. */
export const OpenYourModel: StoryObj = { render: () => <Viewer /> }
