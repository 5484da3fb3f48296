import type { Meta } from '@storybook/react-vite'
import { choice, slider, story } from '../../pages/story'
import blend from './blend'
import drivenByHand from './driven-by-hand'
import markers from './markers'
import playback from './playback'

export default { title: 'Components/Controller' } satisfies Meta

export const Blend = story(blend, { pace: slider(0, 1), fade: slider(0, 2) })

export const Playback = story(playback, {
  speed: slider(-2, 2),
  loop: choice(true, false, 'pingpong'),
})

export const Markers = story(markers, {
  clip: choice('Jump', 'Walk', 'Punch', 'PickUp'),
  speed: slider(-2, 2),
})

export const DrivenByHand = story(drivenByHand, { metresPerSecond: slider(-2, 2) })
