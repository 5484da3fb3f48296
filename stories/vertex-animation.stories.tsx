import { useFrame } from '@react-three/fiber'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { useRef, useState, type ReactElement, type RefObject } from 'react'
import { AnimationTrack, Controller, Skeleton, type Character } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { BufferAttribute, BufferGeometry, DoubleSide } from 'three'
import { choice, slider } from './parts/controls'
import { flag, jelly } from './parts/shapes'
import { Studio } from './parts/studio'

export default { title: 'Animation/Vertices' } satisfies Meta

const LAST = 120
const pages = flag(LAST)

/** 121 snapshots of a flag. Slow it down: between two snapshots the vertices move in a straight line. */
export const FlipBook: StoryObj<{ speed: number }> = {
  args: { speed: 1 },
  argTypes: { speed: slider(-2, 2) },
  render: ({ speed }) => (
    <Studio from={[1, 1.5, 4.4]} at={[0, 1, 0]}>
      <mesh args={[pages]} position={[-0.7, 1.5, 0]} castShadow>
        <meshStandardMaterial color="tomato" side={DoubleSide} />
        <Controller speed={speed}>
          <AnimationTrack property="snapshot" times={[0, 1.2]} values={[0, LAST]} />
        </Controller>
      </mesh>
      <mesh position={[-0.72, 1, 0]} castShadow>
        <cylinderGeometry args={[0.025, 0.025, 2]} />
        <meshStandardMaterial color="slategray" />
      </mesh>
    </Studio>
  ),
}

const blob = jelly()

/** Two controllers key three poses. Each scales its influences by its weight, and they add up. */
export const PoseTracks: StoryObj<{ bounce: number; sway: number }> = {
  args: { bounce: 1, sway: 1 },
  argTypes: { bounce: slider(0, 1.5), sway: slider(0, 1.5) },
  render: ({ bounce, sway }) => {
    const quick = { times: [0, 0.45], interpolation: 'spline', duration: 0.9 } as const
    const slow = { times: [0, 1.3], interpolation: 'spline', duration: 2.6 } as const
    return (
      <Studio at={[0, 0.7, 0]}>
        <mesh args={[blob]} castShadow>
          <meshStandardMaterial color="mediumseagreen" roughness={0.25} />
          <Controller weight={bounce}>
            <AnimationTrack property="morph.squash" values={[-0.2, 0.7]} {...quick} />
            <AnimationTrack property="morph.horns" values={[1, 0.3]} {...quick} />
          </Controller>
          <Controller weight={sway}>
            <AnimationTrack property="morph.lean" values={[1, -1]} {...slow} />
          </Controller>
        </mesh>
      </Studio>
    )
  },
}

/** The first mesh's posed vertices, as dots. */
function Dots({ of }: { of: RefObject<Character | null> }): ReactElement {
  const [geometry] = useState(() => new BufferGeometry())
  const lists = useRef<Float32Array[]>([])
  useFrame(() => {
    if (!of.current) return
    lists.current = of.current.vertexPositions(lists.current)
    if (!geometry.attributes.position)
      geometry.setAttribute('position', new BufferAttribute(lists.current[0], 3))
    geometry.attributes.position.needsUpdate = true
  })
  return (
    <points geometry={geometry} position-x={0.65} frustumCulled={false}>
      <pointsMaterial color="#27304d" size={0.02} />
    </points>
  )
}

/** Both ways of skinning give the same picture. The dots are what `vertexPositions()` returns. */
export const CpuSkinning: StoryObj<{ skinning: 'cpu' | 'gpu'; clip: string }> = {
  name: 'CPU Skinning',
  args: { skinning: 'cpu', clip: 'Run' },
  argTypes: { skinning: choice('cpu', 'gpu'), clip: choice('Run', 'Wave', 'Punch', 'PickUp') },
  render: function CpuSkinning({ skinning, clip }) {
    const character = useRef<Character>(null)
    return (
      <Studio>
        <Skeleton ref={character} model={mannequin()} skinning={skinning} position-x={-0.65} castShadow>
          <AnimationTrack clip={clip} />
        </Skeleton>
        <Dots of={character} />
      </Studio>
    )
  },
}
