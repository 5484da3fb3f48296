import type { Decorator, Meta } from '@storybook/react-vite'
import type { StateChange } from 'react-three-sinew'
import { useArgs } from 'storybook/preview-api'
import { choice, slider, story } from '../../pages/story'
import oneShotOnALayer from './one-shot-on-a-layer'
import states from './states'

export default { title: 'Components/Transition' } satisfies Meta

export const States = {
  ...story(states, {
    to: choice('idle', 'walk', 'run', 'jump'),
    duration: slider(0, 2),
    mode: choice('fade', 'inertial'),
    easing: choice('linear', 'ease-in', 'ease-out', 'ease-in-out'),
  }),
  // The radio follows the transition, so that the jump can be chosen again.
  decorators: [
    (Story) => {
      const [args, updateArgs] = useArgs()
      const onChange = ({ to }: StateChange): void => void (to !== args.to && updateArgs({ to }))
      return Story({ args: { ...args, onChange } })
    },
  ] satisfies Decorator[],
}

export const OneShotOnALayer = story(oneShotOnALayer)
