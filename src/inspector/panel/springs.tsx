import type { ReactElement } from 'react'
import type { PoseStep } from '../../core/modifiers/modifier'
import { isPerInstance, readInput } from '../../core/time/input'
import type { SpringBones } from '../../three/modifiers/spring-bones'
import { useWatched } from '../frames'
import type { Subject } from '../subject'
import { LiveNumber } from './live-number'
import { Section } from './section'

/** By a field, so that an app without springs does not download them with the inspector. */
const isSprings = (step: PoseStep): step is SpringBones => 'simulation' in step
const isSwinging = ({ simulation }: SpringBones): boolean => !!simulation?.isMoving

const weightOf = ({ weight }: SpringBones, instance: number): number =>
  (isPerInstance(weight) ? weight[instance] : readInput(weight)) ?? 0

/** A row for each of a character's `<SpringBones>`. */
export function Springs({ subject: { character, instance } }: { subject: Subject }): ReactElement | null {
  const modifiers = useWatched(() => character.modifiers)
  const all = modifiers.filter(isSprings)
  const isMoving = useWatched(() => all.some(isSwinging))
  if (all.length === 0) return null
  return (
    <Section title="Springs" note={isMoving ? 'swinging' : 'at rest'} defaultOpen>
      {all.map((springs, index) => (
        <div key={index} className="sinew-row">
          <small className="sinew-name">Weight</small>
          <LiveNumber label="Weight of the springs" read={() => weightOf(springs, instance)} />
        </div>
      ))}
    </Section>
  )
}
