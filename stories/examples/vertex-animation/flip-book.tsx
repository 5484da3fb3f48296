import type { ReactElement } from 'react'
import { AnimationTrack, Controller } from 'react-three-sinew'
import { DoubleSide } from 'three'
import { flag } from './flag'
import { Studio } from '../../parts/studio'

interface Props {
  speed?: number
}

const LAST = 120
const pages = flag(LAST)

/** 121 snapshots of a flag. Slow it down: between two snapshots the vertices move in a straight line. */
export default function FlipBook({ speed = 1 }: Props): ReactElement {
  return (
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
  )
}
