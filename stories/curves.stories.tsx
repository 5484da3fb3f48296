import type { Meta, StoryObj } from '@storybook/react-vite'
import type { ReactElement, ReactNode } from 'react'
import { AnimationTrack, Controller, Sequence } from 'react-three-sinew'
import { slider } from './parts/controls'
import { Plot } from './parts/plot'
import { Studio } from './parts/studio'

interface Args {
  speed: number
}

export default {
  title: 'Animation/Curves',
  args: { speed: 1 },
  argTypes: { speed: slider(-2, 2) },
} satisfies Meta<Args>

function Board({ speed, children }: Args & { children: ReactNode }): ReactElement {
  return (
    <Studio from={[0, 0, 40]} at={[0, 0, 0]} fov={8.6} floor={false}>
      <Controller speed={speed}>{children}</Controller>
    </Studio>
  )
}

const keys = { times: [0, 0.6, 2, 3], values: [0, 0.9, 0.3, 1] }
const slopes = [2, 0, -1.5, 0]
const heights = {
  step: new Sequence({ ...keys, interpolation: 'step' }),
  linear: new Sequence(keys),
  spline: new Sequence({ ...keys, interpolation: 'spline' }),
  hermite: new Sequence({ ...keys, interpolation: 'hermite', inTangents: slopes, outTangents: slopes }),
  bezier: new Sequence({
    ...keys,
    interpolation: 'bezier',
    inTangents: [0, 0.9, -0.4, 1],
    outTangents: [0, 1.3, 1, 1],
  }),
  'cubic (glTF)': new Sequence({ ...keys, interpolation: 'cubic', inTangents: slopes, outTangents: slopes }),
}

/** The same four keys under each interpolation, driving a ball's height. */
export const Values: StoryObj<Args> = {
  render: ({ speed }) => (
    <Board speed={speed}>
      {Object.entries(heights).map(([label, sequence], index) => (
        <Plot key={label} label={label} index={index} sequence={sequence}>
          <mesh>
            <sphereGeometry args={[0.15]} />
            <meshStandardMaterial color="tomato" roughness={0.35} />
            <AnimationTrack property="position.y" sequence={sequence} />
          </mesh>
        </Plot>
      ))}
    </Board>
  ),
}

/** Turns about Z. The last two keys are more than half a turn apart, which is where the conventions part. */
const turns = {
  times: keys.times,
  values: [-150, 10, -40, 150].flatMap((degrees) => {
    const half = (degrees * Math.PI) / 360
    return [0, 0, Math.sin(half), Math.cos(half)]
  }),
  rotation: true,
}
const rotations = {
  'slerp, shortest': new Sequence(turns),
  'slerp, unflipped': new Sequence({ ...turns, arc: 'unflipped' }),
  'nlerp (Ogre)': new Sequence({ ...turns, arc: 'nlerp' }),
  'squad, shortest': new Sequence({ ...turns, interpolation: 'spline' }),
  'squad, unflipped': new Sequence({ ...turns, interpolation: 'spline', arc: 'unflipped' }),
  'squad, blind (Ogre)': new Sequence({ ...turns, interpolation: 'spline', spacing: 'blind' }),
}
const angle = ([, , z, w]: Float64Array): number => 0.58 + Math.atan2(z, w) / Math.PI

/** The same four rotations under each convention. The plot shows the angle. */
export const Rotations: StoryObj<Args> = {
  render: ({ speed }) => (
    <Board speed={speed}>
      {Object.entries(rotations).map(([label, sequence], index) => (
        <Plot key={label} label={label} index={index} sequence={sequence} height={angle}>
          <mesh position-y={0.5}>
            <coneGeometry args={[0.12, 0.48]} />
            <meshStandardMaterial color="tomato" roughness={0.35} />
            <AnimationTrack property="quaternion" sequence={sequence} />
          </mesh>
        </Plot>
      ))}
    </Board>
  ),
}
