import type { Meta, StoryObj } from '@storybook/react-vite'
import { AnimationTrack, Skeleton, SpringBones, Timeline } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { slider } from './parts/controls'
import { kite } from './parts/kite'
import { Studio } from './parts/studio'

export default { title: 'Components/SpringBones' } satisfies Meta

const TIMES = [0, 0.5, 1, 1.5, 2, 2.5]
const FLIGHT = [0, 1.6, 0, 0.9, 2, 0, 0.7, 1.4, 0.3, 0, 1.6, 0, -0.9, 2, 0, -0.7, 1.4, 0.3]
const flight = (
  <AnimationTrack property="position" times={TIMES} values={FLIGHT} duration={3} interpolation="spline" />
)

/** Drag the time either way. The tail, the cords and the bobble swing, and each frame is the same in any order. */
export const Scrub: StoryObj<{ time: number; weight: number }> = {
  args: { time: 1.05, weight: 1 },
  argTypes: { time: slider(0, 6), weight: slider(0, 1) },
  render: ({ time, weight }) => (
    <Studio from={[0, 1.4, 4]} at={[0, 1.1, 0]} frameloop="demand">
      <Timeline time={time}>
        <Skeleton model={mannequin()} position-x={0.8} rotation-y={-0.6} castShadow>
          <AnimationTrack clip="Jump" />
          <SpringBones weight={weight} />
        </Skeleton>
        <group position={[-0.8, 0.3, -0.4]} scale={0.75}>
          <Skeleton model={kite()} castShadow>
            {flight}
            <SpringBones chains={[{ root: 'Tail1', stiffness: 0.1, gravityPower: 0.5 }]} weight={weight} />
          </Skeleton>
        </group>
      </Timeline>
    </Studio>
  ),
}

/** Any rig can swing: this names the first bone of a kite's tail. Only the kite itself is animated. */
export const AnyRig: StoryObj<{ stiffness: number; dragForce: number; gravity: number; wind: number }> = {
  args: { stiffness: 0.1, dragForce: 0.3, gravity: 0.5, wind: 0.3 },
  argTypes: { stiffness: slider(0, 4), dragForce: slider(0, 1), gravity: slider(0, 2), wind: slider(-2, 2) },
  render: ({ stiffness, dragForce, gravity, wind }) => (
    <Studio from={[0, 1.5, 5]} at={[0, 1.2, 0]}>
      <Skeleton model={kite()} castShadow>
        {flight}
        <SpringBones
          chains={[{ root: 'Tail1', stiffness, dragForce }]}
          gravity={[0, -gravity, 0]}
          wind={[wind, 0, 0]}
        />
      </Skeleton>
    </Studio>
  ),
}
