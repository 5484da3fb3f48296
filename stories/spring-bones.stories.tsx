import type { Meta, StoryObj } from '@storybook/react-vite'
import { AnimationTrack, Skeleton, SpringBones, Timeline } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { choice, slider } from './parts/controls'
import { kite } from './parts/kite'
import { Studio } from './parts/studio'

export default { title: 'Components/SpringBones' } satisfies Meta

/** Drag the time either way. The bobble and the cords on the right swing, and each frame is the same in any order. */
export const Scrub: StoryObj<{ time: number; clip: string; weight: number }> = {
  args: { time: 0.16, clip: 'Punch', weight: 1 },
  argTypes: { time: slider(0, 3), clip: choice('Punch', 'Jump', 'PickUp'), weight: slider(0, 1) },
  render: ({ time, clip, weight }) => (
    <Studio from={[0, 1.5, 2.7]} at={[0, 1.3, 0]} frameloop="demand">
      <Timeline time={time}>
        <Skeleton model={mannequin()} position-x={-0.55} rotation-y={0.5} castShadow>
          <AnimationTrack clip={clip} />
        </Skeleton>
        <Skeleton model={mannequin()} position-x={0.35} rotation-y={0.2} castShadow>
          <AnimationTrack clip={clip} />
          <SpringBones weight={weight} />
        </Skeleton>
      </Timeline>
    </Studio>
  ),
}

const FLIGHT = [0, 1.6, 0, 0.9, 2, 0, 0.7, 1.4, 0.3, 0, 1.6, 0, -0.9, 2, 0, -0.7, 1.4, 0.3]

/** Any rig can swing: this names the first bone of a kite's tail. Only the kite itself is animated. */
export const AnyRig: StoryObj<{ stiffness: number; dragForce: number; gravity: number; wind: number }> = {
  args: { stiffness: 0.1, dragForce: 0.3, gravity: 0.5, wind: 0.3 },
  argTypes: { stiffness: slider(0, 4), dragForce: slider(0, 1), gravity: slider(0, 2), wind: slider(-2, 2) },
  render: ({ stiffness, dragForce, gravity, wind }) => (
    <Studio from={[0, 1.5, 5]} at={[0, 1.2, 0]}>
      <Skeleton model={kite()} castShadow>
        <AnimationTrack
          property="position"
          times={[0, 0.7, 1.4, 2, 2.7, 3.4]}
          values={FLIGHT}
          duration={4}
          interpolation="spline"
        />
        <SpringBones
          chains={[{ root: 'Tail1', stiffness, dragForce }]}
          gravity={[0, -gravity, 0]}
          wind={[wind, 0, 0]}
        />
      </Skeleton>
    </Studio>
  ),
}
