import type { ReactElement } from 'react'
import { Skeleton, SpringBones } from 'react-three-sinew'
import { flight } from './flight'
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
