import type { Meta } from '@storybook/react-vite'
import { slider, story } from '../../pages/story'
import eachByItsSeed from './each-by-its-seed'

export default { title: 'Components/Blink' } satisfies Meta

export const EachByItsSeed = story(eachByItsSeed, { interval: slider(0.5, 8) })
