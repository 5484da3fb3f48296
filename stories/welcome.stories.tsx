import type { Meta, StoryObj } from '@storybook/react-vite'
import { Landing } from './welcome/landing'

export default {
  title: 'Welcome',
  parameters: { options: { showPanel: false } },
} satisfies Meta

/** A hero who blends, gestures and watches the pointer, before a crowd. No file is loaded. */
export const Welcome: StoryObj = { render: () => <Landing /> }
