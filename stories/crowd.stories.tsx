import type { Meta, StoryObj } from '@storybook/react-vite'
import { useMemo, useRef, type ReactElement } from 'react'
import { AnimationTrack, Attach, Controller, Crowd, Layer, LookAt, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Brawl } from './parts/brawl'
import { choice, slider } from './parts/controls'
import { field } from './parts/field'
import { Meter } from './parts/meter'
import { MixerCrowd } from './parts/mixer-crowd'
import { Studio } from './parts/studio'

export default { title: 'Components/Crowd' } satisfies Meta

interface Args {
  count: number
  mode: 'posed' | 'sampled'
  mixer: boolean
}

/** Past this many, three's mixer would freeze the page. */
const MOST_MIXERS = 2000

function People({ count, mode, mixer }: Args): ReactElement {
  const people = useMemo(() => field(mixer ? Math.min(count, MOST_MIXERS) : count), [count, mixer])
  if (mixer) return <MixerCrowd model={mannequin()} people={people} />
  const { matrices, colors, walking, running, phases, speeds } = people
  return (
    <Crowd model={mannequin()} count={count} mode={mode} matrices={matrices} colors={colors}>
      <Controller weight={walking} offset={phases} speed={speeds}>
        <AnimationTrack clip="Walk" />
      </Controller>
      <Controller weight={running} offset={phases} speed={speeds}>
        <AnimationTrack clip="Run" />
      </Controller>
    </Crowd>
  )
}

/** Each instance has its own place, colour, clip, phase and speed. `mixer` draws up to 2,000 of them with three's own. */
export const HowMany: StoryObj<Args> = {
  args: { count: 150, mode: 'posed', mixer: false },
  argTypes: { count: slider(50, 10_000, 50), mode: choice('posed', 'sampled') },
  render: (args) => (
    <Studio from={[6, 9, 22]} at={[0, 0.5, 0]} reach={16}>
      <People {...args} />
      <Meter />
    </Studio>
  ),
}

const few = field(24)

function Audience(): ReactElement {
  const crowd = useRef<Crowd>(null)
  return (
    <Crowd
      ref={crowd}
      model={mannequin()}
      count={24}
      matrices={few.matrices}
      colors={few.colors}
      onClick={(event) => {
        event.stopPropagation()
        crowd.current?.fadeTo(event.instanceId!, 'Jump')
      }}
    >
      <Controller offset={few.phases}>
        <AnimationTrack clip="Idle" />
      </Controller>
      <Layer mask={{ from: 'RightShoulder' }} weight={few.running}>
        <Controller offset={few.phases}>
          <AnimationTrack clip="Wave" />
        </Controller>
      </Layer>
      <LookAt target={[1.5, 2.5, 9]} />
      <Attach bone="Head" position-y={0.4}>
        <mesh castShadow>
          <coneGeometry args={[0.1, 0.3]} />
          <meshStandardMaterial color="gold" />
        </mesh>
      </Attach>
    </Crowd>
  )
}

/** A crowd takes layers, aims and props as one character does. Click somebody to make them jump. */
export const ClickSomebody: StoryObj = {
  render: () => (
    <Studio from={[2, 4, 11]} reach={6}>
      <Audience />
    </Studio>
  ),
}

/** One transition, with a state for each member. They walk, run, strike and fall by themselves, and root motion moves them. */
export const EachByItself: StoryObj<Pick<Args, 'count'>> = {
  args: { count: 30 },
  argTypes: { count: slider(10, 500, 10) },
  render: ({ count }) => (
    <Studio from={[4, 8, 14]} at={[1.8, 0, 0]} reach={10}>
      <Brawl count={count} />
    </Studio>
  ),
}

async function createRenderer({ canvas }: { canvas: unknown }) {
  const { WebGPURenderer } = await import('three/webgpu')
  return new WebGPURenderer({ canvas: canvas as HTMLCanvasElement, antialias: true }).init()
}

/** Give the canvas a `WebGPURenderer`. Nothing else changes. */
export const WebGpu: StoryObj<Pick<Args, 'mode'>> = {
  name: 'WebGPU',
  args: { mode: 'posed' },
  argTypes: { mode: choice('posed', 'sampled') },
  render: ({ mode }) => (
    <Studio gl={createRenderer} from={[2, 4, 13]} reach={7}>
      <People count={24} mode={mode} mixer={false} />
      <Skeleton model={mannequin()} position={[0.8, 0, 5.5]}>
        <AnimationTrack clip="Wave" />
      </Skeleton>
    </Studio>
  ),
}
