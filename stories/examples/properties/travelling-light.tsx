import type { ReactElement } from 'react'
import { AnimationTrack, Controller, Sequence, Skeleton, Timeline } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Vector3 } from 'three'
import { Studio } from '../../parts/studio'

interface Props {
  play?: boolean
  time?: number
}

const path = new Sequence({
  times: [0, 1, 2, 3],
  values: [-1.3, 0.4, 0.4, -0.6, 1.7, 0.9, 0.6, 0.7, 1.1, 1.3, 1.6, 0.4],
  interpolation: 'spline',
})
const beads = Array.from({ length: 61 }, (_, i) => new Vector3().fromArray(path.sample(i / 20)))

/** From 2 s to 5 s the light follows the path and turns from red to green. Otherwise it has its own values. */
export default function TravellingLight({ play = true, time = 3 }: Props): ReactElement {
  return (
    <Studio from={[0, 1.7, 5]} brightness={0.12} floor={false} aspect={1.1}>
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
  )
}
