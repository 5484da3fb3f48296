import type { Meta } from '@storybook/react-vite'
import { slider, story } from '../../pages/story'
import morphTargets from './morph-targets'
import ownPoses from './own-poses'

export default { title: 'Components/PoseBlend' } satisfies Meta

const influence = slider(0, 1)

export const MorphTargets = story(morphTargets, {
  smile: influence,
  sad: influence,
  angry: influence,
  surprised: influence,
  blink: influence,
})

export const OwnPoses = story(ownPoses, { glum: influence, bigHead: influence })
