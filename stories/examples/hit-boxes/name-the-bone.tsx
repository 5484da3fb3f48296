import { useFrame } from '@react-three/fiber'
import { Physics, RigidBody, type RapierRigidBody } from '@react-three/rapier'
import { Suspense, useRef, useState, type ReactElement } from 'react'
import { AnimationTrack, Skeleton, useStage } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { HitBoxes } from 'react-three-sinew/rapier'
import { Vector3 } from 'three'
import { Hint } from '../../parts/hint'
import { Studio } from '../../parts/studio'

interface Props {
  /** How high the ball flies, in metres. */
  height?: number
  clip?: string
  /** Rapier draws its colliders. */
  debug?: boolean
}

const place = new Vector3()

function Ball({ height }: { height: number }): ReactElement {
  const body = useRef<RapierRigidBody>(null)
  const stage = useStage()
  useFrame(() => body.current?.setNextKinematicTranslation(place.set(Math.cos(stage.time), height, 0)))
  return (
    <RigidBody ref={body} type="kinematicPosition" colliders="ball" position={[1, height, 0]}>
      <mesh castShadow>
        <sphereGeometry args={[0.07]} />
        <meshStandardMaterial color="tomato" />
      </mesh>
    </RigidBody>
  )
}

/** The boxes are shaped from the skin and follow the bones. `onHit` names each one that the ball enters. */
export default function NameTheBone({ height = 1.1, clip = 'Wave', debug = true }: Props): ReactElement {
  const [hits, setHits] = useState<string[]>([])
  return (
    <>
      <Studio from={[0.8, 1.4, 4]} aspect={1}>
        <Suspense>
          <Physics debug={debug}>
            <Skeleton model={mannequin()} castShadow>
              <AnimationTrack clip={clip} />
              <HitBoxes onHit={({ bone }) => setHits((before) => [...before.slice(-3), bone])} />
            </Skeleton>
            <Ball height={height} />
          </Physics>
        </Suspense>
      </Studio>
      <Hint>Hit: {hits.join(', ') || 'nothing yet'}</Hint>
    </>
  )
}
