import type { Meta } from '@storybook/react-vite'
import { slider, story } from '../../pages/story'
import rotations from './rotations'
import values from './values'

/** A `Sequence` holds keys, and says how to pass between them. It has the conventions of glTF, M3G, Ogre and MDX. */
export default { title: 'Guides/Curves' } satisfies Meta

export const Values = story(values, { speed: slider(-2, 2) })

export const Rotations = story(rotations, { speed: slider(-2, 2) })
