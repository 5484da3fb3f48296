import { useFrame, useThree } from '@react-three/fiber'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { useRef, type ReactElement, type RefObject } from 'react'
import { AnimationTrack, Controller, Sequence, Skeleton, Timeline } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Vector3, type Group } from 'three'
import { slider } from './parts/controls'
import { Pool } from './parts/pool'
import { rocket } from './parts/rocket'
import { Studio } from './parts/studio'
import { swim } from './parts/swim'

export default { title: 'Animation/Properties' } satisfies Meta

const path = new Sequence({
  times: [0, 1, 2, 3],
  values: [-1.3, 0.4, 0.4, -0.6, 1.7, 0.9, 0.6, 0.7, 1.1, 1.3, 1.6, 0.4],
  interpolation: 'spline',
})
const beads = Array.from({ length: 61 }, (_, i) => new Vector3().fromArray(path.sample(i / 20)))

/** From 2 s to 5 s the light follows the path and turns from red to green. Otherwise it has its own values. */
export const TravellingLight: StoryObj<{ play: boolean; time: number }> = {
  args: { play: true, time: 3 },
  argTypes: { time: { ...slider(0, 6), if: { arg: 'play', truthy: false } } },
  render: ({ play, time }) => (
    <Studio from={[0, 1.7, 5]} brightness={0.12} floor={false}>
      <color attach="background" args={['#14172b']} />
      <fog attach="fog" args={['#14172b', 6, 12]} />
      <Timeline time={play ? () => (performance.now() / 1000) % 6 : time}>
        <Controller active={[2, 5]} loop={false}>
          <pointLight position={[-1.3, 0.4, 0.4]} color="white" intensity={6}>
            <AnimationTrack property="position" sequence={path} />
            <AnimationTrack property="color" times={[0, 3]} values={['red', 'lime']} />
            <mesh>
              <sphereGeometry args={[0.07]} />
              <meshBasicMaterial toneMapped={false}>
                <AnimationTrack property="color" times={[0, 3]} values={['red', 'lime']} />
              </meshBasicMaterial>
            </mesh>
          </pointLight>
        </Controller>
      </Timeline>
      <Skeleton model={mannequin()}>
        <AnimationTrack clip="Idle" />
      </Skeleton>
      {beads.map((position, i) => (
        <mesh key={i} position={position}>
          <sphereGeometry args={[0.01, 6, 4]} />
          <meshBasicMaterial color="#8d96c4" />
        </mesh>
      ))}
      <mesh rotation-x={-Math.PI / 2}>
        <circleGeometry args={[20]} />
        <meshStandardMaterial color="#aab" />
      </mesh>
    </Studio>
  ),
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
export const CameraFollowingASwimmer: StoryObj<{ speed: number }> = {
  args: { speed: 1 },
  argTypes: { speed: slider(-2, 3) },
  render: function Swimmer({ speed }) {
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
  },
}

const toy = rocket()

/** `visible` switches the flame, and `alpha` fades the parachute with all that hangs below it. */
export const PartsHiddenAndShown: StoryObj<{ speed: number; alpha: number }> = {
  args: { speed: 1, alpha: 1 },
  argTypes: { speed: slider(-2, 2), alpha: slider(0, 1) },
  render: ({ speed, alpha }) => (
    <Studio from={[2.4, 2.2, 6]} at={[0, 1.5, 0]}>
      {[0, 2.5].map((offset) => (
        <Skeleton key={offset} model={toy} position-x={offset * 0.7 - 0.9} castShadow>
          <Controller speed={speed} offset={offset}>
            <AnimationTrack
              property="position.y"
              times={[0, 1.8]}
              values={[0.4, 1.5]}
              interpolation="spline"
              duration={5}
            />
            <AnimationTrack
              target="Flame"
              property="visible"
              times={[0, 1.5, 5]}
              values={[true, false, false]}
            />
            <AnimationTrack
              target="Parachute"
              property="alpha"
              times={[1.7, 2.1, 4.5, 5]}
              values={[0, 1, 1, 0]}
            />
          </Controller>
          <AnimationTrack property="alpha" times={[0]} values={[alpha]} />
        </Skeleton>
      ))}
    </Studio>
  ),
}
