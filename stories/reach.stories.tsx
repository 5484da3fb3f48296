import type { Meta, StoryObj } from '@storybook/react-vite'
import { useRef, type ReactElement } from 'react'
import type { Mesh } from 'three'
import { AnimationTrack, Attach, LookAt, PlantFeet, Reach, Rig, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { choice, slider } from './parts/controls'
import { Orbiter } from './parts/orbiter'
import { Studio } from './parts/studio'
import { Terrain } from './parts/terrain'

export default {
  title: 'Components/Reach',
  args: { weight: 1 },
  argTypes: { weight: slider(0, 1) },
} satisfies Meta

function Catcher({ weight, poleHeight }: { weight: number; poleHeight: number }): ReactElement {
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

/** The wrist stays on the ball, and the elbow points at the pole. */
export const AnArm: StoryObj<{ weight: number; poleHeight: number }> = {
  args: { poleHeight: 0 },
  argTypes: { poleHeight: slider(-1, 3) },
  render: (args) => <Catcher {...args} />,
}

const LINKS = ['base', 'link1', 'link2', 'link3', 'link4', 'link5']
const crane = new Rig({
  bones: [...LINKS, 'tip'].map((name, i) => ({
    name,
    parent: i - 1,
    position: [0, i === 0 ? 0.08 : 0.3, 0],
  })),
})

function Crane({ weight, bend }: { weight: number; bend: number }): ReactElement {
  const ball = useRef<Mesh>(null)
  const hinge = { axis: [0, 0, 1], min: -bend, max: bend } as const
  const limits = Object.fromEntries(
    LINKS.map((name, i) => [name, i === 0 ? { axis: [0, 1, 0] as const } : hinge]),
  )
  return (
    <Studio at={[0, 0.7, 0]}>
      <Orbiter ref={ball} path={(t) => [1, 0.9 + 0.4 * Math.sin(0.8 * t), 0.6 * Math.sin(0.5 * t)]} />
      <Skeleton rig={crane}>
        <Reach bone="tip" chain={LINKS} limits={limits} target={ball} weight={weight} />
        {LINKS.map((name) => (
          <Attach key={name} bone={name}>
            <mesh position-y={0.14} castShadow>
              <boxGeometry args={[0.07, 0.24, 0.09]} />
              <meshStandardMaterial color="#4f7cff" />
            </mesh>
            <mesh rotation-x={Math.PI / 2} castShadow>
              <cylinderGeometry args={[0.06, 0.06, 0.12]} />
              <meshStandardMaterial color="#27304d" />
            </mesh>
          </Attach>
        ))}
      </Skeleton>
    </Studio>
  )
}

/** A turntable and five hinges, each of which bends by `bend` at most. */
export const AChainWithLimits: StoryObj<{ weight: number; bend: number }> = {
  args: { bend: 0.8 },
  argTypes: { bend: slider(0, 2) },
  render: (args) => <Crane {...args} />,
}

/** One height function shapes the ground and plants the feet. */
export const FeetOnASlope: StoryObj<{ weight: number; slope: number; clip: string }> = {
  args: { slope: 0.45, clip: 'Idle' },
  argTypes: {
    slope: slider(-0.7, 0.7),
    clip: choice('Idle', 'Walk', 'PickUp'),
  },
  render: ({ weight, slope, clip }) => {
    const ground = (x: number, z: number): number => slope * (Math.sin(x) - 0.3 * z)
    return (
      <Studio from={[0.3, 1.4, 4.2]} at={[0, 0.75, 0]} floor={false}>
        <Terrain ground={ground} size={3} />
        <Skeleton model={mannequin()} castShadow>
          <AnimationTrack clip={clip} />
          <PlantFeet ground={ground} weight={weight} />
        </Skeleton>
      </Studio>
    )
  },
}
