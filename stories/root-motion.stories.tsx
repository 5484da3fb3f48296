import type { Meta, StoryObj } from '@storybook/react-vite'
import {
  AnimationTrack,
  BlendSpace,
  Controller,
  RootMotion,
  Skeleton,
  Timeline,
  Transition,
} from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { choice, slider } from './parts/controls'
import { Studio } from './parts/studio'
import { travelling } from './parts/travelling'

export default { title: 'Components/RootMotion' } satisfies Meta

const RADIUS = 1.6
const walk = travelling('Walk', RADIUS)
const run = travelling('Run', RADIUS)

const track = (
  <mesh rotation-x={-Math.PI / 2} position-y={-0.002}>
    <ringGeometry args={[RADIUS - 0.3, RADIUS + 0.3, 96]} />
    <meshBasicMaterial color="#cdd6ea" />
  </mesh>
)

/** Each clip holds two steps round a bend. Turn root motion off, and the character snaps back on every lap. */
export const Travel: StoryObj<{ mode: 'apply' | 'in-place' | 'off'; pace: number }> = {
  args: { mode: 'apply', pace: 0 },
  argTypes: { mode: choice('apply', 'in-place', 'off'), pace: slider(0, 1) },
  render: ({ mode, pace }) => (
    <Studio from={[0, 3, 6.2]} at={[0, 0.6, 0]}>
      <Skeleton key={mode} model={mannequin()} position={[-RADIUS, 0, 0]} castShadow>
        <BlendSpace value={pace}>
          <Controller at={0}>
            <AnimationTrack clip={walk} />
          </Controller>
          <Controller at={1}>
            <AnimationTrack clip={run} />
          </Controller>
        </BlendSpace>
        {mode !== 'off' && <RootMotion mode={mode} />}
      </Skeleton>
      {track}
    </Studio>
  ),
}

const schedule = [
  { at: 0, to: 'walk' },
  { at: 2, to: 'wave' },
  { at: 4.5, to: 'run' },
  { at: 7, to: 'walk' },
]

/** Scheduled transitions and root motion are a function of time: drag the slider either way, or jump. */
export const Scrub: StoryObj<{ time: number }> = {
  args: { time: 3.2 },
  argTypes: { time: slider(0, 10) },
  render: ({ time }) => (
    <Studio from={[0, 3, 6.2]} at={[0, 0.6, 0]}>
      <Timeline time={time}>
        <Skeleton model={mannequin()} position={[-RADIUS, 0, 0]} castShadow>
          <Transition schedule={schedule} duration={0.5}>
            <Controller name="walk">
              <AnimationTrack clip={walk} />
            </Controller>
            <Controller name="run">
              <AnimationTrack clip={run} />
            </Controller>
            <Controller name="wave" loop={false}>
              <AnimationTrack clip="Wave" />
            </Controller>
          </Transition>
          <RootMotion />
        </Skeleton>
      </Timeline>
      {track}
    </Studio>
  ),
}
