import { useFrame, useThree } from '@react-three/fiber'
import { useRef, type RefObject, type ReactElement } from 'react'
import { AnimationTrack, Skeleton, Timeline } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Vector3, type Group } from 'three'
import { Pool } from './pool'
import { Studio } from '../../parts/studio'
import { swim } from './swim'

interface Props {
  speed?: number
}

const LAP = 20
const point = new Vector3()

/** Moves and zooms the canvas's camera. Tracks run before `useFrame`, so the aim has no frame of lag. */
function Dolly({ subject }: { subject: RefObject<Group | null> }): ReactElement {
  const camera = useThree((state) => state.camera)
  useFrame(() => subject.current && camera.lookAt(subject.current.getWorldPosition(point)))
  const keys = { target: camera, times: [0, 5, 10, 15], interpolation: 'spline', duration: LAP } as const
  return (
    <>
      <AnimationTrack
        property="position"
        values={[3, 1.6, 5.8, 5.5, 3.5, -2, -3, 1, -5.5, -6.5, 2, 2]}
        {...keys}
      />
      <AnimationTrack property="fov" values={[30, 40, 28, 36]} {...keys} />
    </>
  )
}

/** The camera runs on a closed spline and keeps the swimmer in view. One timeline drives all of it. */
export default function CameraFollowingASwimmer({ speed = 1 }: Props): ReactElement {
  const swimmer = useRef<Group>(null)
  return (
    <Studio floor={false}>
      <Pool />
      <Timeline speed={speed}>
        <group>
          <AnimationTrack property="rotation.y" times={[0, LAP]} values={[0, 2 * Math.PI]} />
          <group ref={swimmer} position-z={3} rotation-y={Math.PI / 2}>
            <Skeleton model={mannequin()} position={[0, -0.2, -1]} rotation-x={1.4}>
              <AnimationTrack clip={swim} />
            </Skeleton>
          </group>
        </group>
        <Dolly subject={swimmer} />
      </Timeline>
    </Studio>
  )
}
