import type { ReactElement } from 'react'
import { AnimationTrack, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { robot } from './robot'
import { Studio } from '../../parts/studio'

interface Props {
  clip?: string
}

const person = mannequin()
const machine = robot()
const clips = [...person.clips, ...machine.clips]

/**
 * One clip on two rigs that share no names, units, proportions or rest pose. `SideBends` is the robot's, and the
 * other clips are the mannequin's.
 */
export default function AnotherModelsClip({ clip = 'Run' }: Props): ReactElement {
  const chosen = clips.find(({ name }) => name === clip) ?? clips[0]
  return (
    <Studio from={[2.8, 1.8, 5.2]} at={[0, 1.35, 0]} aspect={1.1}>
      <Skeleton model={person} position-x={-0.7} castShadow>
        <AnimationTrack clip={chosen} />
      </Skeleton>
      <Skeleton model={machine} position-x={0.7} castShadow>
        <AnimationTrack clip={chosen} />
      </Skeleton>
    </Studio>
  )
}
