import type { ReactElement } from 'react'
import { AnimationTrack, Skeleton, SpringBones } from 'react-three-sinew'
import { kite } from './kite'
import { Studio } from '../../parts/studio'

interface Props {
  /** How hard the tail pulls back to its animated shape. */
  stiffness?: number
  /** How much of its speed it loses in each step. */
  dragForce?: number
  gravity?: number
  wind?: number
}

const TIMES = [0, 0.5, 1, 1.5, 2, 2.5]
const FLIGHT = [0, 1.6, 0, 0.9, 2, 0, 0.7, 1.4, 0.3, 0, 1.6, 0, -0.9, 2, 0, -0.7, 1.4, 0.3]
const flight = (
  <AnimationTrack property="position" times={TIMES} values={FLIGHT} duration={3} interpolation="spline" />
)

/** Any rig can swing: this names the first bone of a kite's tail. Only the kite itself is animated. */
export default function AnyRig({
  stiffness = 0.1,
  dragForce = 0.3,
  gravity = 0.5,
  wind = 0.3,
}: Props): ReactElement {
  return (
    <Studio from={[0, 1.5, 5]} at={[0, 1.2, 0]} aspect={1.4}>
      <Skeleton model={kite()} castShadow>
        {flight}
        <SpringBones
          chains={[{ root: 'Tail1', stiffness, dragForce }]}
          gravity={[0, -gravity, 0]}
          wind={[wind, 0, 0]}
        />
      </Skeleton>
    </Studio>
  )
}
