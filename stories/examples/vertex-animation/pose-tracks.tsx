import type { ReactElement } from 'react'
import { AnimationTrack, Controller } from 'react-three-sinew'
import { jelly } from './jelly'
import { Studio } from '../../parts/studio'

interface Props {
  bounce?: number
  sway?: number
}

const blob = jelly()

/** Two controllers key three poses. Each scales its influences by its weight, and they add up. */
export default function PoseTracks({ bounce = 1, sway = 1 }: Props): ReactElement {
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
}
