import type { Meta } from '@storybook/react-vite'
import { choice, slider, story } from '../../pages/story'
import scrub from './scrub'
import travel from './travel'

export default { title: 'Components/RootMotion' } satisfies Meta

export const Travel = story(travel, { mode: choice('apply', 'in-place', 'off'), pace: slider(0, 1) })

export const Scrub = story(scrub, { time: slider(0, 10) })
