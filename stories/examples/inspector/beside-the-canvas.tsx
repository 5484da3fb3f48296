import type { ReactElement } from 'react'
import {
  AnimationTrack,
  BlendSpace,
  Controller,
  Crowd,
  Layer,
  Skeleton,
  SpringBones,
  Transition,
} from 'react-three-sinew'
import { Inspector } from 'react-three-sinew/inspector'
import { mannequin } from 'react-three-sinew/mannequin'
import { field } from '../../parts/field'
import { Studio } from '../../parts/studio'

interface Props {
  state?: 'move' | 'box'
  /** From standing to a walk. */
  pace?: number
  waving?: boolean
}

const { matrices, colors, phases } = field(5)

/** One line beside the canvas. Give a character or a crowd a `name` to find it in the list, and drag its weights. */
export default function BesideTheCanvas({ state = 'move', pace = 0.8, waving = true }: Props): ReactElement {
  return (
    <>
      <Studio from={[1.6, 1.5, 4.6]} at={[0.65, 0.9, 0]} reach={7}>
        <Skeleton name="Hero" model={mannequin()} position-x={0.55} castShadow>
          <Transition to={state}>
            <BlendSpace name="move" value={pace} fade={0.3}>
              <Controller at={0} sync={false}>
                <AnimationTrack clip="Idle" />
              </Controller>
              <Controller at={1}>
                <AnimationTrack clip="Walk" />
              </Controller>
            </BlendSpace>
            <Controller name="box">
              <AnimationTrack clip="Punch" />
            </Controller>
          </Transition>
          <Layer mask={{ from: 'RightShoulder' }} weight={waving ? 0.75 : 0} fade={0.3}>
            <AnimationTrack clip="Wave" />
          </Layer>
          <SpringBones />
        </Skeleton>
        <Crowd
          name="Onlookers"
          model={mannequin()}
          count={5}
          matrices={matrices}
          colors={colors}
          position={[-2.5, 0, -5]}
          castShadow
        >
          <Controller offset={phases}>
            <AnimationTrack clip="Jump" />
          </Controller>
        </Crowd>
      </Studio>
      <Inspector />
    </>
  )
}
