import { useEffect, useRef, type ReactElement } from 'react'
import { AnimationTrack, Layer, LivePose, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { FRAME_RATE, recording, type TrackerFrame } from './recording'
import { Studio } from '../../parts/studio'

interface Props {
  /** Seconds over which the stream is eased. */
  smooth?: number
  /** Seconds that a lost bone takes to go back to the clip. */
  release?: number
  weight?: number
  /** The bone from which the layer's mask reaches down. */
  from?: 'spine' | 'neck' | 'rightShoulder'
  clip?: 'Idle' | 'Walk'
}

/**
 * A recorded stream of 15 frames a second drives the face and the upper body, over a clip. Set `smooth` to 0 to see
 * the tracker's steps and shakes. When it loses the left arm, that goes back to the clip.
 */
export default function RecordedStream({
  smooth = 0.2,
  release = 0.5,
  weight = 1,
  from = 'spine',
  clip = 'Walk',
}: Props): ReactElement {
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
}
