import type { Meta, StoryObj } from '@storybook/react-vite'
import { AnimationTrack, Controller, Layer, Skeleton } from 'react-three-sinew'
import { Inspector } from 'react-three-sinew/inspector'
import { mannequin } from 'react-three-sinew/mannequin'
import { slider } from './parts/controls'
import { Studio } from './parts/studio'

interface Args {
  pace: number
  waving: boolean
}

export default {
  title: 'Tools/Inspector',
  args: { pace: 0.8, waving: true },
  argTypes: { pace: slider(0, 1) },
} satisfies Meta<Args>

/** One line beside the canvas. Give a `<Skeleton>` a `name` to find it in the list. */
export const BesideTheCanvas: StoryObj<Args> = {
  render: ({ pace, waving }) => (
    <>
      <Studio from={[1.6, 1.5, 4.6]} at={[0.65, 0.9, 0]}>
        <Skeleton name="Hero" model={mannequin()} position-x={0.55} castShadow>
          <Controller weight={1 - pace} fade={0.3}>
            <AnimationTrack clip="Idle" />
          </Controller>
          <Controller weight={pace} fade={0.3}>
            <AnimationTrack clip="Walk" />
          </Controller>
          <Layer mask={{ from: 'RightShoulder' }} weight={waving ? 0.75 : 0} fade={0.3}>
            <AnimationTrack clip="Wave" />
          </Layer>
        </Skeleton>
        <Skeleton name="Rival" model={mannequin()} position={[-0.8, 0, -0.6]} rotation-y={0.6} castShadow>
          <AnimationTrack clip="Jump" />
        </Skeleton>
      </Studio>
      <Inspector />
    </>
  ),
}
