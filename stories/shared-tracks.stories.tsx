import { useFrame } from '@react-three/fiber'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { useRef, type ReactElement } from 'react'
import { AnimationTrack, Controller, Sequence, Skeleton } from 'react-three-sinew'
import { mannequin, MANNEQUIN_SPEEDS } from 'react-three-sinew/mannequin'
import type { Group } from 'three'
import { slider } from './parts/controls'
import { Studio } from './parts/studio'

export default { title: 'Animation/Tracks and Controllers' } satisfies Meta

const bob = new Sequence({
  times: [0, 1],
  values: [0.3, 1.4],
  interpolation: 'spline',
  loop: true,
  duration: 2,
})

/** One sequence serves eighteen tracks. Each controller drives two: a ball's height and its glow. */
export const SharedSequence: StoryObj<{ stagger: number; speed: number }> = {
  args: { stagger: 0.22, speed: 1 },
  argTypes: { stagger: slider(0, 1), speed: slider(-2, 2) },
  render: ({ stagger, speed }) => (
    <Studio from={[0.8, 1.8, 5.4]} at={[0, 0.7, 0]}>
      {[-4, -3, -2, -1, 0, 1, 2, 3, 4].map((place) => (
        <Controller key={place} offset={place * stagger} speed={speed}>
          <mesh position-x={place * 0.42} castShadow>
            <sphereGeometry args={[0.17]} />
            <AnimationTrack property="position.y" sequence={bob} />
            <meshStandardMaterial color="crimson" emissive="#e07000" roughness={0.35}>
              <AnimationTrack property="emissiveIntensity" sequence={bob} />
            </meshStandardMaterial>
          </mesh>
        </Controller>
      ))}
    </Studio>
  ),
}

const RADIUS = 1.2

function Pacer({ metresPerSecond, enabled }: { metresPerSecond: number; enabled: boolean }): ReactElement {
  const walk = useRef<Controller>(null)
  const turntable = useRef<Group>(null)
  useFrame((_, delta) => {
    if (!walk.current || !turntable.current) return
    const metres = metresPerSecond * delta
    turntable.current.rotation.y += metres / RADIUS
    walk.current.enabled = enabled
    walk.current.addTime(metres / MANNEQUIN_SPEEDS.Walk)
  })
  return (
    <group ref={turntable} rotation-y={-0.8}>
      <Skeleton model={mannequin()} position-z={RADIUS} rotation-y={Math.PI / 2} castShadow>
        <Controller ref={walk} paused>
          <AnimationTrack clip="Walk" />
        </Controller>
      </Skeleton>
    </group>
  )
}

/** A paused controller moves only when it is told to: here by `addTime`, as far as the walker has gone. */
export const DrivenByHand: StoryObj<{ metresPerSecond: number; enabled: boolean }> = {
  args: { metresPerSecond: 0.9, enabled: true },
  argTypes: { metresPerSecond: slider(-2, 2) },
  render: ({ metresPerSecond, enabled }) => (
    <Studio from={[0, 2, 5.6]} at={[0, 0.7, 0]}>
      <Pacer metresPerSecond={metresPerSecond} enabled={enabled} />
    </Studio>
  ),
}
