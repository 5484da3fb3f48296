import type { Meta } from '@storybook/react-vite'
import { slider, story } from '../../pages/story'
import villagers from './villagers'

export default { title: 'Components/Batch' } satisfies Meta

export const Villagers = story(villagers, { count: slider(10, 1000, 10) })
