import { useMemo, type ReactElement } from 'react'
import { AnimationTrack, Controller, Crowd } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { field } from '../../parts/field'
import { Meter } from '../../parts/meter'
import { MixerCrowd } from './mixer-crowd'
import { Studio } from '../../parts/studio'

interface Props {
  count?: number
  /** Whether the CPU poses them, or the vertex shader. */
  mode?: 'posed' | 'sampled'
  /** Uses three's `AnimationMixer` in place of Sinew, to compare. */
  mixer?: boolean
}

/** Past this many, three's mixer would freeze the page. */
const MOST_MIXERS = 2000

function People({ count, mode, mixer }: Required<Props>): ReactElement {
  const people = useMemo(() => field(mixer ? Math.min(count, MOST_MIXERS) : count), [count, mixer])
  if (mixer) return <MixerCrowd model={mannequin()} people={people} />
  const { matrices, colors, walking, running, phases, speeds } = people
  return (
    <Crowd model={mannequin()} count={count} mode={mode} matrices={matrices} colors={colors}>
      <Controller weight={walking} offset={phases} speed={speeds}>
        <AnimationTrack clip="Walk" />
      </Controller>
      <Controller weight={running} offset={phases} speed={speeds}>
        <AnimationTrack clip="Run" />
      </Controller>
    </Crowd>
  )
}

/** Each instance has its own place, colour, clip, phase and speed. `mixer` draws up to 2,000 of them with three's own. */
export default function HowMany({ count = 150, mode = 'posed', mixer = false }: Props): ReactElement {
  return (
    <Studio from={[6, 9, 22]} at={[0, 0.5, 0]} reach={16} aspect={1.6}>
      <People count={count} mode={mode} mixer={mixer} />
      <Meter />
    </Studio>
  )
}
