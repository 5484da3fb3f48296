import { useRef, type ReactElement } from 'react'
import type { Group, Mesh } from 'three'
import { AnimationTrack, LookAt, Reach, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Orbiter } from '../../parts/orbiter'
import { Studio } from '../../parts/studio'

interface Props {
  /** The height of the point that the elbow points at. */
  poleHeight?: number
  weight?: number
}

/** The hand stays on the ball, and the elbow points at the pole. A target is where the wrist goes. */
export default function AnArm({ poleHeight = 0, weight = 1 }: Props): ReactElement {
  const ball = useRef<Mesh>(null)
  const grip = useRef<Group>(null)
  return (
    <Studio from={[-1.8, 1.5, 3.4]}>
      <Orbiter
        ref={ball}
        path={(t) => [-0.25 + 0.12 * Math.cos(t), 0.98 + 0.1 * Math.sin(t), 0.38]}
        radius={0.07}
      >
        {/* Where the wrist is, and how it is turned, when the palm lies on the ball. */}
        <group ref={grip} position={[0, 0.098, -0.075]} rotation-y={Math.PI / 2} />
      </Orbiter>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Idle" />
        <LookAt target={ball} weight={0.6} />
        <Reach bone="RightHand" target={grip} orient="target" pole={[-1, poleHeight, -0.3]} weight={weight} />
      </Skeleton>
    </Studio>
  )
}
