import type { Meta, StoryObj } from '@storybook/react-vite'
import { AnimationTrack, BlendSpace, Controller, Skeleton } from 'react-three-sinew'
import { mannequin, MANNEQUIN_SPEEDS } from 'react-three-sinew/mannequin'
import { slider } from './parts/controls'
import { Studio } from './parts/studio'

export default { title: 'Components/BlendSpace' } satisfies Meta

/** The walk takes 1 s and the run 0.7 s, and between them the feet stay in step. */
export const Speed: StoryObj<{ metresPerSecond: number }> = {
  args: { metresPerSecond: 2 },
  argTypes: { metresPerSecond: slider(0, 3) },
  render: ({ metresPerSecond }) => (
    <Studio from={[3.4, 1.4, 2.6]}>
      <Skeleton model={mannequin()} castShadow>
        <BlendSpace value={metresPerSecond} fade={0.2}>
          <Controller at={0} sync={false}>
            <AnimationTrack clip="Idle" />
          </Controller>
          <Controller at={MANNEQUIN_SPEEDS.Walk}>
            <AnimationTrack clip="Walk" />
          </Controller>
          <Controller at={MANNEQUIN_SPEEDS.Run}>
            <AnimationTrack clip="Run" />
          </Controller>
        </BlendSpace>
      </Skeleton>
    </Studio>
  ),
}

const GAITS = ['Walk', 'Run']
const BENDS = [-1, 0, 1]

/** Six gaits on a grid of bend and pace, of which at most three play at once. */
export const TwoDimensions: StoryObj<{ bend: number; pace: number }> = {
  args: { bend: 0.7, pace: 0.8 },
  argTypes: { bend: slider(-1, 1), pace: slider(0, 1) },
  render: ({ bend, pace }) => (
    <Studio from={[0.8, 1.4, 4.2]}>
      <Skeleton model={mannequin()} castShadow>
        <BlendSpace value={[bend, pace]} fade={0.2}>
          {GAITS.flatMap((clip, y) =>
            BENDS.map((x) => (
              <Controller key={clip + x} at={[x, y]}>
                <AnimationTrack clip={clip} />
                <AnimationTrack
                  target="Spine"
                  property="rotation"
                  times={[0]}
                  values={[0, 0.5 * x, -0.4 * x * (1 + y)]}
                />
              </Controller>
            )),
          )}
        </BlendSpace>
      </Skeleton>
    </Studio>
  ),
}
