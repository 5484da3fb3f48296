import type { Meta, StoryObj } from '@storybook/react-vite'
import { useRef, type ReactElement } from 'react'
import type { Mesh } from 'three'
import { AnimationTrack, LookAt, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Orbiter } from './parts/orbiter'
import { Studio } from './parts/studio'

interface Args {
  weight: number
  maxAngle: number
  maxEyeAngle: number
}

function Watcher(args: Args): ReactElement {
  const ball = useRef<Mesh>(null)
  return (
    <Studio from={[0.6, 1.6, 4.2]} at={[0, 1.05, 0]}>
      <Orbiter
        ref={ball}
        path={(t) => [Math.sin(0.7 * t - 1.6), 1.5 + 0.4 * Math.sin(1.1 * t), Math.cos(0.7 * t - 1.6)]}
      />
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Idle" />
        <LookAt target={ball} {...args} />
      </Skeleton>
    </Studio>
  )
}

export default {
  title: 'Components/LookAt',
  args: { weight: 1, maxAngle: 1.3, maxEyeAngle: 0.35 },
  argTypes: {
    weight: { control: { type: 'range', min: 0, max: 1, step: 0.01 } },
    maxAngle: { control: { type: 'range', min: 0, max: 2, step: 0.01 } },
    maxEyeAngle: { control: { type: 'range', min: 0, max: 0.6, step: 0.01 } },
  },
} satisfies Meta<Args>

/** Spine, neck, head and eyes share the turn. When the ball passes behind, the head comes round by the front. */
export const WatchABall: StoryObj<Args> = { render: (args) => <Watcher {...args} /> }
