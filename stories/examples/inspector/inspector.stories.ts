import type { Meta } from '@storybook/react-vite'
import { slider, story } from '../../pages/story'
import besideTheCanvas from './beside-the-canvas'

export default { title: 'Tools/Inspector' } satisfies Meta

export const BesideTheCanvas = story(besideTheCanvas, { pace: slider(0, 1) })
