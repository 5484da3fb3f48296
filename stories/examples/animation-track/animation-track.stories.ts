import type { Meta } from '@storybook/react-vite'
import { choice, slider, story } from '../../pages/story'
import keysOnABone from './keys-on-a-bone'
import properties from './properties'
import sharedSequence from './shared-sequence'

export default {
  title: 'Components/AnimationTrack',
} satisfies Meta

export const Properties = story(properties, {
  interpolation: choice('step', 'linear', 'spline'),
  duration: slider(0.5, 5),
})

export const KeysOnABone = story(keysOnABone, {
  interpolation: choice('step', 'linear', 'spline'),
  duration: slider(0.5, 5),
})

export const SharedSequence = story(sharedSequence, { stagger: slider(0, 1), speed: slider(-2, 2) })
