import type { Meta } from '@storybook/react-vite'
import { story } from '../../pages/story'
import wearAnOutfit from './wear-an-outfit'

export default { title: 'Components/Outfit' } satisfies Meta

export const WearAnOutfit = story(wearAnOutfit)
