import type { ReactElement } from 'react'
import { AnimationTrack, Controller, Sequence } from 'react-three-sinew'
import { Plot } from './plot'
import { Studio } from '../../parts/studio'

interface Props {
  speed?: number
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
export default function Values({ speed = 1 }: Props): ReactElement {
  return (
    <Studio from={[0, 0, 40]} at={[0, 0, 0]} fov={8.6} aspect={1.3} floor={false}>
      <Controller speed={speed}>
        {Object.entries(heights).map(([label, sequence], index) => (
          <Plot key={label} label={label} index={index} sequence={sequence}>
            <mesh>
              <sphereGeometry args={[0.15]} />
              <meshStandardMaterial color="tomato" roughness={0.35} />
              <AnimationTrack property="position.y" sequence={sequence} />
            </mesh>
          </Plot>
        ))}
      </Controller>
    </Studio>
  )
}
