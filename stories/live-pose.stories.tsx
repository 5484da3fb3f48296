import type { Meta, StoryObj } from '@storybook/react-vite'
import { useEffect, useRef } from 'react'
import { AnimationTrack, Layer, LivePose, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { choice, slider } from './parts/controls'
import { FRAME_RATE, recording, type TrackerFrame } from './parts/recording'
import { Studio } from './parts/studio'

interface Args {
  smooth: number
  release: number
  weight: number
  /** The bone from which the layer's mask reaches down. */
  from: 'spine' | 'neck' | 'rightShoulder'
  clip: 'Idle' | 'Walk'
}

export default {
  title: 'Animation/Live pose',
  args: { smooth: 0.2, release: 0.5, weight: 1, from: 'spine', clip: 'Walk' },
  argTypes: {
    smooth: slider(0, 1),
    release: slider(0, 2),
    weight: slider(0, 1),
    from: choice('spine', 'neck', 'rightShoulder'),
    clip: choice('Idle', 'Walk'),
  },
} satisfies Meta<Args>

/**
 * A recorded stream of 15 frames a second drives the face and the upper body, over a clip. Set `smooth` to 0 to see
 * the tracker's steps and shakes. When it loses the left arm, that goes back to the clip.
 */
export const RecordedStream: StoryObj<Args> = {
  render: function RecordedStream({ smooth, release, weight, from, clip }) {
    const latest = useRef<TrackerFrame>(JSON.parse(recording[0]))
    useEffect(() => {
      let frame = 0
      const receive = () => (latest.current = JSON.parse(recording[++frame % recording.length]))
      const timer = setInterval(receive, 1000 / FRAME_RATE)
      return () => clearInterval(timer)
    }, [])
    return (
      <Studio from={[0.9, 1.4, 3.6]}>
        <Skeleton model={mannequin()} castShadow>
          <AnimationTrack clip={clip} />
          <Layer mask={{ from }}>
            <LivePose
              bones={() => latest.current.bones}
              shapes={() => latest.current.shapes}
              smooth={smooth}
              release={release}
              weight={weight}
            />
          </Layer>
        </Skeleton>
      </Studio>
    )
  },
}
