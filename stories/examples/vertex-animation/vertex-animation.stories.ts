import type { Meta } from '@storybook/react-vite'
import { choice, slider, story } from '../../pages/story'
import cpuSkinning from './cpu-skinning'
import flipBook from './flip-book'
import poseTracks from './pose-tracks'

/** Tracks can key a mesh's morph targets, and a character's vertices can be read as they are posed. */
export default { title: 'Guides/Vertices' } satisfies Meta

export const FlipBook = story(flipBook, { speed: slider(-2, 2) })

export const PoseTracks = story(poseTracks, { bounce: slider(0, 1.5), sway: slider(0, 1.5) })

export const CpuSkinning = {
  ...story(cpuSkinning, { skinning: choice('cpu', 'gpu'), clip: choice('Run', 'Wave', 'Punch', 'PickUp') }),
  name: 'CPU Skinning',
}
