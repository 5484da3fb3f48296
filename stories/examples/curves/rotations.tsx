import type { ReactElement } from 'react'
import { AnimationTrack, Controller, Sequence } from 'react-three-sinew'
import { Plot } from './plot'
import { Studio } from '../../parts/studio'

interface Props {
  speed?: number
}

const keys = { times: [0, 0.6, 2, 3], values: [0, 0.9, 0.3, 1] }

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
export default function Rotations({ speed = 1 }: Props): ReactElement {
  return (
    <Studio from={[0, 0, 40]} at={[0, 0, 0]} fov={8.6} aspect={1.3} floor={false}>
      <Controller speed={speed}>
        {Object.entries(rotations).map(([label, sequence], index) => (
          <Plot key={label} label={label} index={index} sequence={sequence} height={angle}>
            <mesh position-y={0.5}>
              <coneGeometry args={[0.12, 0.48]} />
              <meshStandardMaterial color="tomato" roughness={0.35} />
              <AnimationTrack property="quaternion" sequence={sequence} />
            </mesh>
          </Plot>
        ))}
      </Controller>
    </Studio>
  )
}
