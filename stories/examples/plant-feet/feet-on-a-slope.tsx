import type { ReactElement } from 'react'
import { AnimationTrack, PlantFeet, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'
import { Terrain } from '../../parts/terrain'

interface Props {
  slope?: number
  clip?: string
  weight?: number
}

/** One height function shapes the ground and plants the feet. */
export default function FeetOnASlope({ slope = 0.45, clip = 'Idle', weight = 1 }: Props): ReactElement {
  const ground = (x: number, z: number): number => slope * (Math.sin(x) - 0.3 * z)
  return (
    <Studio from={[0.3, 1.4, 4.2]} at={[0, 0.75, 0]} floor={false}>
      <Terrain ground={ground} size={3} />
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip={clip} />
        <PlantFeet ground={ground} weight={weight} />
      </Skeleton>
    </Studio>
  )
}
