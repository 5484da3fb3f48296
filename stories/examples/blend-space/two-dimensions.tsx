import type { ReactElement } from 'react'
import { AnimationTrack, BlendSpace, Controller, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  /** From right to left. */
  bend?: number
  /** From a walk to a run. */
  pace?: number
}

const GAITS = ['Walk', 'Run']
const BENDS = [-1, 0, 1]

/** Six gaits on a grid of bend and pace, of which at most three play at once. */
export default function TwoDimensions({ bend = 0.7, pace = 0.8 }: Props): ReactElement {
  return (
    <Studio from={[0.8, 1.4, 4.2]}>
      <Skeleton model={mannequin()} castShadow>
        <BlendSpace value={[bend, pace]} fade={0.2}>
          {GAITS.flatMap((clip, y) =>
            BENDS.map((x) => (
              <Controller key={clip + x} at={[x, y]}>
                <AnimationTrack clip={clip} />
                <AnimationTrack
                  target="Spine"
                  property="rotation"
                  times={[0]}
                  values={[0, 0.5 * x, -0.4 * x * (1 + y)]}
                />
              </Controller>
            )),
          )}
        </BlendSpace>
      </Skeleton>
    </Studio>
  )
}
