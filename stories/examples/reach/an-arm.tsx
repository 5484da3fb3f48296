import { useRef, type ReactElement } from 'react'
import type { Mesh } from 'three'
import { AnimationTrack, LookAt, Reach, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Orbiter } from '../../parts/orbiter'
import { Studio } from '../../parts/studio'

interface Props {
  poleHeight?: number
  weight?: number
}

/** The wrist stays on the ball, and the elbow points at the pole. */
export default function AnArm({ poleHeight = 0, weight = 1 }: Props): ReactElement {
  const ball = useRef<Mesh>(null)
  return (
    <Studio from={[-1.8, 1.5, 3.4]}>
      <Orbiter
        ref={ball}
        path={(t) => [-0.25 + 0.15 * Math.cos(t), 1.15 + 0.2 * Math.sin(t), 0.28]}
        radius={0.05}
      />
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Idle" />
        <LookAt target={ball} weight={0.6} />
        <Reach bone="RightHand" target={ball} pole={[-1, poleHeight, -0.3]} weight={weight} />
      </Skeleton>
    </Studio>
  )
}
