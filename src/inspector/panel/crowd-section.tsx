import { useState, type ReactElement } from 'react'
import type { Crowd } from '../../three/crowd/crowd'
import { counted } from '../words'
import { useWatched } from '../frames'
import { useSetInspector } from '../state'
import { LiveNumber } from './live-number'
import { Section } from './section'

/** A crowd's size, and the choice of the instance that the rest of the panel shows. */
export function CrowdSection({ crowd, instance }: { crowd: Crowd; instance: number }): ReactElement {
  const set = useSetInspector()
  const count = useWatched(() => crowd.count)
  // The field has to be empty for a moment while another number is typed.
  const [isEmpty, setEmpty] = useState(false)
  const pick = (wanted: number): void => {
    setEmpty(Number.isNaN(wanted))
    if (!Number.isNaN(wanted)) set({ instance: Math.min(Math.max(Math.round(wanted), 0), count - 1) })
  }
  const field = { 'aria-label': 'Instance', min: 0, max: count - 1 }
  return (
    <Section title="Crowd" note={`${counted(count, 'instance')} · ${crowd.mode}`} defaultOpen>
      {count > 0 && (
        <div className="sinew-row">
          Instance
          <input
            type="range"
            {...field}
            value={instance}
            onChange={({ target }) => pick(target.valueAsNumber)}
          />
          <input
            type="number"
            {...field}
            value={isEmpty ? '' : instance}
            onChange={({ target }) => pick(target.valueAsNumber)}
            onBlur={() => setEmpty(false)}
          />
        </div>
      )}
      <div className="sinew-row">
        <small className="sinew-name">In view of a camera or a shadow map</small>
        <LiveNumber
          label="Instances in view"
          places={0}
          read={() => Math.min(crowd.instances.drawn, crowd.count)}
        />
      </div>
    </Section>
  )
}
