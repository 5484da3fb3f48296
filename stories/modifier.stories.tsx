import type { Meta, StoryObj } from '@storybook/react-vite'
import { useState, type ReactElement } from 'react'
import { Vector3 } from 'three'
import { AnimationTrack, Modifier, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { choice, slider } from './parts/controls'
import { Studio } from './parts/studio'

export default { title: 'Components/Modifier' } satisfies Meta

interface Args {
  clip: string
  stiffness: number
  weight: number
}

const DAMPING = 6
const goal = new Vector3()

function Bobblehead({ stiffness, weight }: Args): ReactElement {
  const [{ place, velocity }] = useState(() => ({ place: new Vector3(), velocity: new Vector3() }))
  return (
    <Modifier
      weight={weight}
      reset={(pose) => {
        pose.getPosition('head', place, 'model')
        velocity.set(0, 0, 0)
      }}
      step={(pose, delta) => {
        velocity.addScaledVector(pose.getPosition('head', goal, 'model').sub(place), stiffness * delta)
        place.addScaledVector(velocity.multiplyScalar(1 - DAMPING * delta), delta)
      }}
      apply={(pose) => pose.setPosition('head', place, 'model')}
    />
  )
}

/** A step of your own, with state: the head hangs on a spring, which is stepped 60 times a second at any frame rate. */
export const AHeadOnASpring: StoryObj<Args> = {
  name: 'A Head On A Spring',
  args: { clip: 'Run', stiffness: 400, weight: 1 },
  argTypes: { clip: choice('Walk', 'Run', 'Jump'), stiffness: slider(100, 1500, 50), weight: slider(0, 1) },
  render: (args) => (
    <Studio>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip={args.clip} />
        <Bobblehead {...args} />
      </Skeleton>
    </Studio>
  ),
}
