import type { Meta } from '@storybook/react-vite'
import { choice, story } from '../../pages/story'
import anotherModelsClip from './another-models-clip'

/** A clip of one humanoid plays on any other. Give `<AnimationTrack>` the clip: there is nothing to set up. */
export default { title: 'Guides/Retargeting' } satisfies Meta

export const AnotherModelsClip = {
  ...story(anotherModelsClip, {
    clip: choice('Idle', 'Walk', 'Run', 'Wave', 'Jump', 'Punch', 'PickUp', 'SideBends'),
  }),
  name: "Another Model's Clip",
}
