import type { Meta, StoryObj } from '@storybook/react-vite'
import { AnimationTrack, Controller, Skeleton, Timeline } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { slider } from './parts/controls'
import { Studio } from './parts/studio'

export default { title: 'Components/Timeline' } satisfies Meta

/** Drag the time either way. A pose depends on the time alone, and the canvas draws only when that changes. */
export const Scrub: StoryObj<{ time: number }> = {
  args: { time: 0.68 },
  argTypes: { time: slider(0, 2.5) },
  render: ({ time }) => (
    <Studio from={[1.5, 1.7, 6]} at={[0, 1.05, 0]} frameloop="demand">
      <Timeline time={time}>
        {[-2, -1, 0, 1, 2].map((place) => (
          <Skeleton key={place} model={mannequin()} position-x={place * 0.9} castShadow>
            <Controller start={0.4 + place * 0.2} loop={false}>
              <AnimationTrack clip="Jump" />
            </Controller>
          </Skeleton>
        ))}
      </Timeline>
    </Studio>
  ),
}

/** The runner on the right has a clock of its own. */
export const SlowMotion: StoryObj<{ speed: number; paused: boolean }> = {
  args: { speed: 0.2, paused: false },
  argTypes: { speed: slider(-1, 2) },
  render: ({ speed, paused }) => {
    const runner = (x: number) => (
      <Skeleton model={mannequin()} position-x={x} rotation-y={1.1} castShadow>
        <AnimationTrack clip="Run" />
      </Skeleton>
    )
    return (
      <Studio from={[0, 1.4, 4.4]}>
        {runner(-0.75)}
        <Timeline speed={speed} paused={paused}>
          {runner(0.75)}
        </Timeline>
      </Studio>
    )
  },
}
