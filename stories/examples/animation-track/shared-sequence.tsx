import type { ReactElement } from 'react'
import { AnimationTrack, Controller, Sequence } from 'react-three-sinew'
import { Studio } from '../../parts/studio'

interface Props {
  /** Seconds between one ball and the next. */
  stagger?: number
  speed?: number
}

const bob = new Sequence({
  times: [0, 1],
  values: [0.3, 1.4],
  interpolation: 'spline',
  loop: true,
  duration: 2,
})

/** One sequence serves eighteen tracks. Each controller drives two: a ball's height and its glow. */
export default function SharedSequence({ stagger = 0.22, speed = 1 }: Props): ReactElement {
  return (
    <Studio from={[0.8, 1.8, 5.4]} at={[0, 0.7, 0]} aspect={1.2}>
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
  )
}
