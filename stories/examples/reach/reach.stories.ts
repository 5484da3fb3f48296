import type { Meta } from '@storybook/react-vite'
import { slider, story } from '../../pages/story'
import aChainWithLimits from './a-chain-with-limits'
import anArm from './an-arm'

export default { title: 'Components/Reach' } satisfies Meta

export const AnArm = story(anArm, { poleHeight: slider(-1, 3), weight: slider(0, 1) })

export const AChainWithLimits = story(aChainWithLimits, { bend: slider(0, 2), weight: slider(0, 1) })
