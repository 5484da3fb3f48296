import type { Meta } from '@storybook/react-vite'
import { choice, slider, story } from '../../pages/story'
import microphone from './microphone'
import speaking from './speaking'

export default { title: 'Components/LipSync' } satisfies Meta

export const Speaking = story(speaking, { smile: slider(0, 1), blinkInterval: slider(0.5, 8) })

export const Microphone = story(microphone, { mood: choice('none', 'smile', 'surprised', 'sad') })
