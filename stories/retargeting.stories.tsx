import type { Meta, StoryObj } from '@storybook/react-vite'
import { AnimationTrack, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { choice } from './parts/controls'
import { robot } from './parts/robot'
import { Studio } from './parts/studio'

interface Args {
  clip: string
}

const person = mannequin()
const machine = robot()
const clips = [...person.clips, ...machine.clips]

export default {
  title: 'Components/Retargeting',
  args: { clip: 'Run' },
  argTypes: { clip: choice(...clips.map(({ name }) => name)) },
} satisfies Meta<Args>

/**
 * One clip on two rigs that share no names, units, proportions or rest pose. `SideBends` is the robot's, and the
 * other clips are the mannequin's.
 */
export const AnotherModelsClip: StoryObj<Args> = {
  name: "Another Model's Clip",
  render: (args) => {
    const clip = clips.find(({ name }) => name === args.clip) ?? clips[0]
    return (
      <Studio from={[2.4, 1.6, 4.4]} at={[0, 1.05, 0]}>
        <Skeleton model={person} position-x={-0.7} castShadow>
          <AnimationTrack clip={clip} />
        </Skeleton>
        <Skeleton model={machine} position-x={0.7} castShadow>
          <AnimationTrack clip={clip} />
        </Skeleton>
      </Studio>
    )
  },
}
