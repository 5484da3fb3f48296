import { useMemo, type ReactElement } from 'react'
import { WHOLE } from '../../core/time/moment'
import { useWatched } from '../frames'
import { useInspector } from '../state'
import { crowdOf } from '../subject'
import { BoneTexture } from './bone-texture'
import { Bones } from './bones'
import { Controllers } from './controllers'
import { CrowdSection } from './crowd-section'
import { HitBoxes } from './hit-boxes'
import { OverlaySwitches } from './overlay-switches'
import { Poses, type PosesProps } from './poses'
import { Section } from './section'
import { Springs } from './springs'
import { Transport } from './transport'

/** The sections about the selected character or crowd. */
export function Details({ character, onPoseChange }: PosesProps): ReactElement {
  const crowd = crowdOf(character)
  const picked = useInspector('instance')
  const instance = useWatched(() => (crowd ? Math.min(picked, crowd.count - 1) : WHOLE))
  const subject = useMemo(() => ({ character, instance }), [character, instance])
  return (
    <>
      {crowd && <CrowdSection crowd={crowd} instance={instance} />}
      <Transport subject={subject} />
      <Controllers subject={subject} />
      <OverlaySwitches subject={subject} />
      <Springs subject={subject} />
      <HitBoxes character={character} />
      <Bones subject={subject} />
      {crowd?.mode !== 'sampled' && <Poses character={character} onPoseChange={onPoseChange} />}
      {!crowd && (
        <Section title="Bone texture">
          <BoneTexture character={character} />
        </Section>
      )}
    </>
  )
}
