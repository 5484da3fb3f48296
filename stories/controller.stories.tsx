import type { Meta, StoryObj } from '@storybook/react-vite'
import { AnimationTrack, Controller, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { choice, slider } from './parts/controls'
import { Studio } from './parts/studio'

export default { title: 'Components/Controller' } satisfies Meta

/** Weights blend the clips. With a `fade`, each change of weight takes that long. */
export const Blend: StoryObj<{ pace: number; fade: number }> = {
  args: { pace: 0.7, fade: 0.3 },
  argTypes: { pace: slider(0, 1), fade: slider(0, 2) },
  render: ({ pace, fade }) => (
    <Studio>
      <Skeleton model={mannequin()} castShadow>
        <Controller weight={1 - pace} fade={fade}>
          <AnimationTrack clip="Idle" />
        </Controller>
        <Controller weight={pace} fade={fade}>
          <AnimationTrack clip="Walk" />
        </Controller>
      </Skeleton>
    </Studio>
  ),
}

/** Change the speed or the loop as it plays: the pose never jumps. */
export const Playback: StoryObj<{ speed: number; loop: boolean | 'pingpong'; paused: boolean }> = {
  args: { speed: 1, loop: true, paused: false },
  argTypes: { speed: slider(-2, 2), loop: choice<unknown>(true, false, 'pingpong') },
  render: ({ speed, loop, paused }) => (
    <Studio from={[2.2, 1.6, 4.4]} at={[0, 1.05, 0]}>
      <Skeleton model={mannequin()} castShadow>
        <Controller speed={speed} loop={loop} paused={paused}>
          <AnimationTrack clip="Jump" />
        </Controller>
      </Skeleton>
    </Studio>
  ),
}
