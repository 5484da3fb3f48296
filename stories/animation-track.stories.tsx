import type { Meta, StoryObj } from '@storybook/react-vite'
import { AnimationTrack, Layer, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { choice, slider } from './parts/controls'
import { Studio } from './parts/studio'

interface Args {
  interpolation: 'step' | 'linear' | 'spline'
  duration: number
}

export default {
  title: 'Components/AnimationTrack',
  args: { interpolation: 'spline', duration: 2 },
  argTypes: { interpolation: choice('step', 'linear', 'spline'), duration: slider(0.5, 5) },
} satisfies Meta<Args>

/** A track animates a property of its JSX parent, be that an object or a material. */
export const Properties: StoryObj<Args> = {
  render: ({ interpolation, duration }) => {
    const keys = { times: [0, duration / 3, (2 * duration) / 3], interpolation, duration }
    return (
      <Studio>
        <mesh castShadow>
          <torusKnotGeometry args={[0.32, 0.11, 128, 16]} />
          <AnimationTrack property="position" values={[0, 0.7, 0, 0.7, 1.2, 0, -0.7, 1.2, 0]} {...keys} />
          <AnimationTrack property="rotation.y" times={[0, 8]} values={[0, 2 * Math.PI]} />
          <meshStandardMaterial roughness={0.35}>
            <AnimationTrack property="color" values={['tomato', 'gold', 'teal']} {...keys} />
          </meshStandardMaterial>
        </mesh>
      </Studio>
    )
  },
}

/** With a `target`, keys move one of the character's bones. Here they replace only the clip's head. */
export const KeysOnABone: StoryObj<Args> = {
  render: ({ interpolation, duration }) => (
    <Studio>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Walk" />
        <Layer>
          <AnimationTrack
            target="Head"
            property="rotation"
            times={[0, duration / 2]}
            values={[0, 0.9, 0, 0, -0.6, 0]}
            interpolation={interpolation}
            duration={duration}
          />
        </Layer>
      </Skeleton>
    </Studio>
  ),
}
