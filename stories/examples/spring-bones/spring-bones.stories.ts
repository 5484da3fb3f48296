import type { Meta } from '@storybook/react-vite'
import { slider, story } from '../../pages/story'
import anyRig from './any-rig'
import scrub from './scrub'

export default { title: 'Components/SpringBones' } satisfies Meta

export const Scrub = story(scrub, { time: slider(0, 6), weight: slider(0, 1) })

export const AnyRig = story(anyRig, {
  stiffness: slider(0, 4),
  dragForce: slider(0, 1),
  gravity: slider(0, 2),
  wind: slider(-2, 2),
})
