import type { Meta, StoryObj } from '@storybook/react-vite'
import { Landing } from './welcome/landing'

export default {
  title: 'Welcome',
  tags: ['full-page', '!autodocs'],
} satisfies Meta

/** A hero who blends, gestures and watches the pointer, before a crowd. No file is loaded. */
export const Welcome: StoryObj = { render: () => <Landing /> }
