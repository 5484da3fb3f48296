import type { Meta } from '@storybook/react-vite'
import { story } from '../../pages/story'
import dressAndTint from './dress-and-tint'

export default { title: 'Components/Part' } satisfies Meta

export const DressAndTint = story(dressAndTint, { tint: { control: 'color' }, outline: { control: 'color' } })
