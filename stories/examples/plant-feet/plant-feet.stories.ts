import type { Meta } from '@storybook/react-vite'
import { choice, slider, story } from '../../pages/story'
import feetOnASlope from './feet-on-a-slope'
import locked from './locked'

export default { title: 'Components/PlantFeet' } satisfies Meta

export const Locked = story(locked, { clip: choice('Walk', 'Idle'), speed: slider(0, 1.5) })

export const FeetOnASlope = story(feetOnASlope, {
  slope: slider(-0.7, 0.7),
  clip: choice('Idle', 'Walk', 'PickUp'),
  weight: slider(0, 1),
})
