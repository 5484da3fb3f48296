import type { ReactElement } from 'react'
import { AnimationTrack, Controller, Layer, Skeleton } from 'react-three-sinew'
import { Inspector } from 'react-three-sinew/inspector'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  pace?: number
  waving?: boolean
}

/** One line beside the canvas. Give a `<Skeleton>` a `name` to find it in the list. */
export default function BesideTheCanvas({ pace = 0.8, waving = true }: Props): ReactElement {
  return (
    <>
      <Studio from={[1.6, 1.5, 4.6]} at={[0.65, 0.9, 0]} aspect={1.2}>
        <Skeleton name="Hero" model={mannequin()} position-x={0.55} castShadow>
          <Controller weight={1 - pace} fade={0.3}>
            <AnimationTrack clip="Idle" />
          </Controller>
          <Controller weight={pace} fade={0.3}>
            <AnimationTrack clip="Walk" />
          </Controller>
          <Layer mask={{ from: 'RightShoulder' }} weight={waving ? 0.75 : 0} fade={0.3}>
            <AnimationTrack clip="Wave" />
          </Layer>
        </Skeleton>
        <Skeleton name="Rival" model={mannequin()} position={[-0.8, 0, -0.6]} rotation-y={0.6} castShadow>
          <AnimationTrack clip="Jump" />
        </Skeleton>
      </Studio>
      <Inspector />
    </>
  )
}
