import type { Meta } from '@storybook/react-vite'
import { story } from '../../pages/story'
import playable from './playable'

/** The components together, in an action game. */
export default { title: 'Guides/Hero' } satisfies Meta

export const Playable = story(playable)
