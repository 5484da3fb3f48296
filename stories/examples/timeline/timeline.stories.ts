import type { Meta } from '@storybook/react-vite'
import { slider, story } from '../../pages/story'
import scrub from './scrub'
import slowMotion from './slow-motion'

export default { title: 'Components/Timeline' } satisfies Meta

export const Scrub = story(scrub, { time: slider(0, 2.5) })

export const SlowMotion = story(slowMotion, { speed: slider(-1, 2) })
