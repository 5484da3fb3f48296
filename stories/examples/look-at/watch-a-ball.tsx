import { useRef, type ReactElement } from 'react'
import type { Mesh } from 'three'
import { AnimationTrack, LookAt, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Orbiter } from '../../parts/orbiter'
import { Studio } from '../../parts/studio'

interface Props {
  weight?: number
  /** How far the head may turn, in radians. */
  maxAngle?: number
  /** How much further the eyes may turn. */
  maxEyeAngle?: number
  /** Seconds over which the target is eased. */
  smooth?: number
}

/** Spine, neck, head and eyes share the turn. When the ball passes behind, the head comes round by the front. */
export default function WatchABall({
  weight = 1,
  maxAngle = 1.3,
  maxEyeAngle = 0.35,
  smooth = 0,
}: Props): ReactElement {
  const ball = useRef<Mesh>(null)
  return (
    <Studio from={[0.6, 1.6, 4.2]} at={[0, 1.05, 0]} aspect={1}>
      <Orbiter
        ref={ball}
        path={(t) => [Math.sin(0.7 * t - 1.6), 1.5 + 0.4 * Math.sin(1.1 * t), Math.cos(0.7 * t - 1.6)]}
      />
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Idle" />
        <LookAt target={ball} weight={weight} maxAngle={maxAngle} maxEyeAngle={maxEyeAngle} smooth={smooth} />
      </Skeleton>
    </Studio>
  )
}
