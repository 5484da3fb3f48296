import { useCallback, useMemo, useState, type ReactElement } from 'react'
import type { PoseStep } from '../../core/modifiers/modifier'
import { isPerInstance, readInput } from '../../core/time/input'
import type { SpringBones } from '../../three/modifiers/spring-bones'
import { useWatched } from '../frames'
import { collidersOf, SpringOverlay } from '../overlays/spring-overlay'
import { useOverlay } from '../overlays/use-overlay'
import type { Subject } from '../subject'
import { counted } from '../words'
import { LiveNumber } from './live-number'
import { Section } from './section'
import { Switch } from './switch'

/** By a field, so that an app without springs does not download them with the inspector. */
const isSprings = (step: PoseStep): step is SpringBones => 'simulation' in step
const isSwinging = ({ simulation }: SpringBones): boolean => !!simulation?.isMoving

const weightOf = ({ weight }: SpringBones, instance: number): number =>
  (isPerInstance(weight) ? weight[instance] : readInput(weight)) ?? 0

/** A row for each of a character's `<SpringBones>`, and a switch that draws them. */
export function Springs({ subject: { character, instance } }: { subject: Subject }): ReactElement | null {
  const modifiers = useWatched(() => character.modifiers)
  const all = useMemo(() => modifiers.filter(isSprings), [modifiers])
  const isMoving = useWatched(() => all.some(isSwinging))
  const [isDrawn, setDrawn] = useState(false)
  const make = useCallback(
    () =>
      new SpringOverlay(
        character,
        all.map(({ springs }) => springs),
      ),
    [character, all],
  )
  useOverlay(isDrawn && all.length > 0 && make, instance, -1)
  if (all.length === 0) return null
  return (
    <Section title="Springs" note={isMoving ? 'swinging' : 'at rest'} defaultOpen>
      {all.map((each, index) => (
        <div key={index} className="sinew-row">
          <span className="sinew-name">
            {counted(each.springs.joints.length, 'joint')} ·{' '}
            {counted(collidersOf(each.springs).length, 'collider')}
          </span>
          <small>weight</small>
          <LiveNumber label="Weight of the springs" read={() => weightOf(each, instance)} />
        </div>
      ))}
      <Switch label="Draw the springs" isOn={isDrawn} onChange={setDrawn} />
    </Section>
  )
}
