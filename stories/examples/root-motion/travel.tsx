import type { ReactElement } from 'react'
import { AnimationTrack, BlendSpace, Controller, RootMotion, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'
import { RADIUS, run, track, walk } from './course'

interface Props {
  mode?: 'apply' | 'in-place' | 'off'
  /** From a walk to a run. */
  pace?: number
}

/** Each clip holds two steps round a bend. Turn root motion off, and the character snaps back on every lap. */
export default function Travel({ mode = 'apply', pace = 0 }: Props): ReactElement {
  return (
    <Studio from={[0, 3, 6.2]} at={[0, 0.6, 0]} aspect={1.1}>
      <Skeleton key={mode} model={mannequin()} position={[-RADIUS, 0, 0]} castShadow>
        <BlendSpace value={pace}>
          <Controller at={0}>
            <AnimationTrack clip={walk} />
          </Controller>
          <Controller at={1}>
            <AnimationTrack clip={run} />
          </Controller>
        </BlendSpace>
        {mode !== 'off' && <RootMotion mode={mode} />}
      </Skeleton>
      {track}
    </Studio>
  )
}
