import type { Meta } from '@storybook/react-vite'
import { choice, slider, story } from '../../pages/story'
import clickSomebody from './click-somebody'
import eachByItself from './each-by-itself'
import howMany from './how-many'
import webGpu from './web-gpu'

export default { title: 'Components/Crowd' } satisfies Meta

export const HowMany = story(howMany, { count: slider(50, 10_000, 50), mode: choice('posed', 'sampled') })

export const ClickSomebody = story(clickSomebody)

export const EachByItself = story(eachByItself, { count: slider(10, 500, 10) })

export const WebGpu = { ...story(webGpu, { mode: choice('posed', 'sampled') }), name: 'WebGPU' }
