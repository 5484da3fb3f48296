import type { ReactElement } from 'react'
import { AnimationTrack, Controller, Layer } from 'react-three-sinew'
import { Studio } from '../../parts/studio'

interface Props {
  blend?: 'sum' | 'mix'
  /** The weight of the sideways track. */
  sweep?: number
  /** The weight of the upward track. */
  bounce?: number
}

/** A sweep and a bounce on one position. `sum` adds them up, where `mix` takes their average. */
export default function Sum({ blend = 'sum', sweep = 1, bounce = 1 }: Props): ReactElement {
  const smooth = { property: 'position', interpolation: 'spline' } as const
  return (
    <Studio from={[0, 1.7, 6.2]} at={[0, 1.15, 0]} aspect={1.3}>
      <mesh castShadow>
        <sphereGeometry args={[0.25]} />
        <meshStandardMaterial color="tomato" roughness={0.35} />
        <Layer blend={blend}>
          <Controller weight={sweep}>
            <AnimationTrack {...smooth} times={[0, 2]} values={[-1.3, 0, 0, 1.3, 0, 0]} duration={4} />
          </Controller>
          <Controller weight={bounce}>
            <AnimationTrack {...smooth} times={[0, 0.5]} values={[0, 1.5, 0, 0, 0.25, 0]} duration={1} />
          </Controller>
        </Layer>
      </mesh>
    </Studio>
  )
}
