import type { ReactElement } from 'react'
import { AnimationTrack } from 'react-three-sinew'
import { Studio } from '../../parts/studio'

interface Props {
  interpolation?: 'step' | 'linear' | 'spline'
  /** Seconds until the keys repeat. */
  duration?: number
}

/** A track animates a property of its JSX parent, be that an object or a material. */
export default function Properties({ interpolation = 'spline', duration = 2 }: Props): ReactElement {
  const keys = { times: [0, duration / 3, (2 * duration) / 3], interpolation, duration }
  return (
    <Studio aspect={1.1}>
      <mesh castShadow>
        <torusKnotGeometry args={[0.32, 0.11, 128, 16]} />
        <AnimationTrack property="position" values={[0, 0.7, 0, 0.7, 1.2, 0, -0.7, 1.2, 0]} {...keys} />
        <AnimationTrack property="rotation.y" times={[0, 8]} values={[0, 2 * Math.PI]} />
        <meshStandardMaterial roughness={0.35}>
          <AnimationTrack property="color" values={['tomato', 'gold', 'teal']} {...keys} />
        </meshStandardMaterial>
      </mesh>
    </Studio>
  )
}
