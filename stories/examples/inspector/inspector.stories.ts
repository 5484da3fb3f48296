import type { Meta } from '@storybook/react-vite'
import { choice, slider, story } from '../../pages/story'
import besideTheCanvas from './beside-the-canvas'

export default { title: 'Tools/Inspector' } satisfies Meta

export const BesideTheCanvas = story(besideTheCanvas, { state: choice('move', 'box'), pace: slider(0, 1) })
