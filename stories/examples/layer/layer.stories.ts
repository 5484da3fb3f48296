import type { Meta } from '@storybook/react-vite'
import { choice, slider, story } from '../../pages/story'
import additive from './additive'
import mask from './mask'
import sum from './sum'

export default { title: 'Components/Layer' } satisfies Meta

export const Mask = story(mask, { from: choice('Hips', 'Spine1', 'RightShoulder'), fade: slider(0, 2) })

export const Additive = story(additive, { gait: choice('Idle', 'Walk', 'Run'), weight: slider(0, 1) })

export const Sum = story(sum, { blend: choice('sum', 'mix'), sweep: slider(0, 1.5), bounce: slider(0, 1.5) })
