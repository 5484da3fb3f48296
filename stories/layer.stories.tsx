import type { Meta, StoryObj } from '@storybook/react-vite'
import { AnimationTrack, Controller, Layer, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { choice, slider } from './parts/controls'
import { Studio } from './parts/studio'

export default { title: 'Components/Layer' } satisfies Meta

/** The wave replaces the walk from one bone down. */
export const Mask: StoryObj<{ waving: boolean; from: string; fade: number }> = {
  args: { waving: true, from: 'Spine1', fade: 0.3 },
  argTypes: { from: choice('Hips', 'Spine1', 'RightShoulder'), fade: slider(0, 2) },
  render: ({ waving, from, fade }) => (
    <Studio>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Walk" />
        <Layer mask={{ from }} weight={waving ? 1 : 0} fade={fade}>
          <AnimationTrack clip="Wave" />
        </Layer>
      </Skeleton>
    </Studio>
  ),
}

/** A lean is laid on top of any gait, which goes on moving the same bone underneath. */
export const Additive: StoryObj<{ gait: string; weight: number }> = {
  args: { gait: 'Run', weight: 1 },
  argTypes: { gait: choice('Idle', 'Walk', 'Run'), weight: slider(0, 1) },
  render: ({ gait, weight }) => (
    <Studio from={[0.6, 1.4, 4.2]}>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip={gait} />
        <Layer blend="additive" reference="rest" weight={weight}>
          <AnimationTrack
            target="Spine"
            property="rotation"
            times={[0, 1.5]}
            values={[0, 0, 0.4, 0, 0, -0.4]}
            interpolation="spline"
            duration={3}
          />
        </Layer>
      </Skeleton>
    </Studio>
  ),
}

/** A sweep and a bounce on one position. `sum` adds them up, where `mix` takes their average. */
export const Sum: StoryObj<{ blend: 'sum' | 'mix'; sweep: number; bounce: number }> = {
  args: { blend: 'sum', sweep: 1, bounce: 1 },
  argTypes: { blend: choice('sum', 'mix'), sweep: slider(0, 1.5), bounce: slider(0, 1.5) },
  render: ({ blend, sweep, bounce }) => {
    const smooth = { property: 'position', interpolation: 'spline' } as const
    return (
      <Studio from={[0, 1.4, 4.4]}>
        <mesh castShadow>
          <sphereGeometry args={[0.25]} />
          <meshStandardMaterial color="tomato" roughness={0.35} />
          <Layer blend={blend}>
            <Controller weight={sweep}>
              <AnimationTrack {...smooth} times={[0, 2]} values={[-1.3, 0, 0, 1.3, 0, 0]} duration={4} />
            </Controller>
            <Controller weight={bounce}>
              <AnimationTrack {...smooth} times={[0, 0.5]} values={[0, 1.5, 0, 0, 0.25, 0]} duration={1} />
            </Controller>
          </Layer>
        </mesh>
      </Studio>
    )
  },
}
